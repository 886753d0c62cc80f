/** Files that a query names by a URI. Not a public API. */
package io.accesslog.udf.file;
