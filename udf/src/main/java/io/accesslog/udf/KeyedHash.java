package io.accesslog.udf;

import io.accesslog.udf.file.SideFile;
import java.io.DataInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * HMAC-SHA-256 under a file's bytes, for one thread. The file is read at the first value, after the
 * plan is made, and no error quotes it.
 */
final class KeyedHash {
  private static final String ALGORITHM = "HmacSHA256";
  private static final int FEWEST_KEY_BYTES = 16;
  private static final int MOST_KEY_BYTES = 1 << 20;

  private final SideFile keyFile;
  private @Nullable Mac mac;

  KeyedHash(String keyUri) {
    keyFile = new SideFile(keyUri, "hdfs:///keys/lake.key");
  }

  byte[] of(byte[] bytes, int start, int end) throws HiveException {
    if (mac == null) {
      mac = open();
    }
    mac.update(bytes, start, end - start);
    // The form that fills a buffer makes this same array, and then copies it.
    return mac.doFinal();
  }

  private Mac open() throws HiveException {
    try {
      Mac keyed = Mac.getInstance(ALGORITHM);
      keyed.init(new SecretKeySpec(readKey(), ALGORITHM));
      return keyed;
    } catch (IOException | GeneralSecurityException e) {
      throw new HiveException("pseudonym cannot use the key " + keyFile + ": " + e.getMessage(), e);
    }
  }

  private byte[] readKey() throws IOException {
    FileStatus status = keyFile.status();
    if (!status.isFile()) {
      throw new IOException("it is not a file");
    }
    if (status.getLen() < FEWEST_KEY_BYTES || status.getLen() > MOST_KEY_BYTES) {
      throw new IOException(
          "a key has from 16 bytes to 1 MiB, and this file has " + status.getLen() + " bytes");
    }
    byte[] key = new byte[(int) status.getLen()];
    try (DataInputStream in = keyFile.open()) {
      in.readFully(key);
    }
    return key;
  }
}
