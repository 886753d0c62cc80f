package io.accesslog.udf.file;

import java.io.FileNotFoundException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.MapredContext;
import org.apache.hadoop.hive.ql.session.SessionState;

/** A file that a function reads beside its rows, through Hadoop, with the query's own rights. */
public final class SideFile {
  private final Path path;

  /** Touches no file, so that a query compiles where the file is out of reach. */
  public SideFile(String uri, String example) {
    if (uri.trim().isEmpty()) {
      throw new IllegalArgumentException("expected a URI, such as " + example);
    }
    path = new Path(uri);
  }

  public FileStatus status() throws IOException {
    try {
      return fileSystem().getFileStatus(path);
    } catch (FileNotFoundException e) {
      throw new IOException("there is no such file", e);
    }
  }

  public FSDataInputStream open() throws IOException {
    return fileSystem().open(path);
  }

  @Override
  public String toString() {
    return path.toString();
  }

  private FileSystem fileSystem() throws IOException {
    return path.getFileSystem(configuration());
  }

  /** The task's settings, or in a fetch task the session's. Spark offers neither. */
  private static Configuration configuration() {
    MapredContext task = MapredContext.get();
    if (task != null) {
      return task.getJobConf();
    }
    SessionState session = SessionState.get();
    return session != null ? session.getConf() : new Configuration();
  }
}
