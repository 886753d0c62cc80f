/**
 * The {@code accesslog} data source and the session extension. One set of class files serves Scala
 * 2.12 and 2.13, whose {@code Seq} are different types: a method that takes one is declared twice,
 * and Spark's methods that take or give one are called through {@link ScalaBridge}.
 */
package io.accesslog.spark;
