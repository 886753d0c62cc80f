/** The part of the harness that runs inside an engine's JVM, on whichever version is there. */
package io.accesslog.engines.inside;
