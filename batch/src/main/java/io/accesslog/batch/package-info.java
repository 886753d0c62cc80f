/**
 * From a part of a file to column vectors, for Hive, Spark and the command line alike. Only {@link
 * io.accesslog.batch.HadoopSplit} and {@link io.accesslog.batch.Decompression} load Hadoop. Not a
 * public API.
 */
package io.accesslog.batch;
