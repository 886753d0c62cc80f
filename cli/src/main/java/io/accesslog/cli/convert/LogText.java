package io.accesslog.cli.convert;

import java.io.IOException;
import java.io.InputStream;

/**
 * Whole lines that can be read once.
 *
 * @param name what messages call them
 * @param location what {@code INPUT__FILE__NAME} gives for them
 * @param size an estimate of their bytes
 */
record LogText(String name, String location, long size, Opener opener) {
  interface Opener {
    InputStream open() throws IOException;
  }
}
