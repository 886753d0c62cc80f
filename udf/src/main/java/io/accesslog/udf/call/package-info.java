/**
 * What every function shares: checking arguments, compiling constants, and moving values between
 * Hive's rows or batches and a function's {@link io.accesslog.udf.call.Body}. Not a public API.
 */
package io.accesslog.udf.call;
