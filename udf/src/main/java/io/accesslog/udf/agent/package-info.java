/** The parts of a user agent, by ua-parser. Not a public API. */
package io.accesslog.udf.agent;
