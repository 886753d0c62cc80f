/** Reads MaxMind DB files for {@code ip_lookup}. Not a public API. */
package io.accesslog.udf.geo;
