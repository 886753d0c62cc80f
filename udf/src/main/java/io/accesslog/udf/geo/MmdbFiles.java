package io.accesslog.udf.geo;

import com.maxmind.db.CHMCache;
import com.maxmind.db.Reader;
import io.accesslog.udf.cache.LeastRecentlyUsed;
import io.accesslog.udf.file.SideFile;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Map;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Shares the last few MaxMind databases within a JVM, and loads one again when its file is
 * replaced. A query can name any path, so no error quotes a file's content, and other files are
 * refused before they are read.
 */
final class MmdbFiles {
  /** By the format's specification, this starts the metadata, within a file's last 128 KiB. */
  private static final String METADATA_MARKER = "\u00AB\u00CD\u00EFMaxMind.com";

  private static final int METADATA_LIMIT = 128 * 1024;

  private static final String TAR_MARKER = "ustar";
  private static final int TAR_MARKER_AT = 257;

  /** A server may see a new dated file each day. One that is dropped lasts while queries use it. */
  private static final int MOST_KEPT = 4;

  private static final Map<Path, Loaded> LOADED = LeastRecentlyUsed.map(MOST_KEPT);

  private MmdbFiles() {}

  static Reader open(SideFile file) throws IOException {
    FileStatus status = file.status();
    // Folders have no length on some file systems, and nor have devices and pipes.
    if (!status.isFile() || status.getLen() <= METADATA_MARKER.length()) {
      throw notADatabase();
    }
    // Opened even when loaded already: in a shared server, this user may have no right to it.
    try (FSDataInputStream in = file.open()) {
      checkFormat(in, status.getLen());
      return LOADED.computeIfAbsent(status.getPath(), unused -> new Loaded()).get(status, in);
    }
  }

  private static void checkFormat(FSDataInputStream in, long length) throws IOException {
    if (!read(in, Math.max(0, length - METADATA_LIMIT), length).contains(METADATA_MARKER)) {
      throw notADatabase();
    }
    // Vendors ship a database as the last file of an archive, which then ends as a database does.
    if (read(in, 0, Math.min(length, 512)).startsWith(TAR_MARKER, TAR_MARKER_AT)) {
      throw new IOException("it is a tar archive: unpack it, and name the .mmdb file");
    }
    if (length > Integer.MAX_VALUE) {
      throw new IOException("databases of 2 GiB or more are not supported");
    }
  }

  private static String read(FSDataInputStream in, long start, long end) throws IOException {
    byte[] bytes = new byte[(int) (end - start)];
    in.readFully(start, bytes);
    return new String(bytes, StandardCharsets.ISO_8859_1);
  }

  /** Maps a private copy: it takes no heap, and nobody can change it under the reader. */
  private static Reader load(FSDataInputStream in, long length) throws IOException {
    File copy = Files.createTempFile("accesslog-", ".mmdb").toFile();
    try {
      try (OutputStream out = Files.newOutputStream(copy.toPath())) {
        IOUtils.copyBytes(in, out, length, false);
      }
      return map(copy);
    } finally {
      // The mapping outlives the name, except on Windows.
      if (!copy.delete()) {
        copy.deleteOnExit();
      }
    }
  }

  @SuppressWarnings("UnusedException") // The reader's messages quote the file's bytes.
  private static Reader map(File file) throws IOException {
    try {
      return new Reader(file, new CHMCache());
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw new IOException("the database is damaged");
    }
  }

  private static IOException notADatabase() {
    return new IOException("it is not a MaxMind DB (.mmdb) file");
  }

  /** The newest version of one file. */
  private static final class Loaded {
    private @Nullable Reader reader;
    private long length;
    private long modified;

    synchronized Reader get(FileStatus status, FSDataInputStream in) throws IOException {
      if (reader == null || length != status.getLen() || modified != status.getModificationTime()) {
        reader = load(in, status.getLen());
        length = status.getLen();
        modified = status.getModificationTime();
      }
      return reader;
    }
  }
}
