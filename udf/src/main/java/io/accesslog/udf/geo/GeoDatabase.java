package io.accesslog.udf.geo;

import com.maxmind.db.Reader;
import io.accesslog.core.ip.IpAddress;
import io.accesslog.udf.file.SideFile;
import java.io.IOException;
import java.net.InetAddress;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.jspecify.annotations.Nullable;

/**
 * One thread's use of a MaxMind database, opened at the first lookup. Decoding a record takes
 * microseconds and clients come back, so recent answers are kept.
 */
public final class GeoDatabase {
  private static final int SLOT_BITS = 14;

  private final SideFile file;
  private @Nullable Reader reader;
  private @Nullable Answer[] recent = new Answer[0];

  public GeoDatabase(String uri) {
    file = new SideFile(uri, "hdfs:///geo/city.mmdb");
  }

  /** The value as UTF-8 text, or null if there is none. */
  public byte @Nullable [] find(IpAddress address, RecordPath path) throws HiveException {
    if (reader == null) {
      reader = open();
      recent = new Answer[1 << SLOT_BITS];
    }
    long mixed = (address.high() * 31 + address.low()) * 0x9E3779B97F4A7C15L;
    int slot = (int) (mixed >>> (64 - SLOT_BITS));
    Answer answer = recent[slot];
    if (answer == null || !answer.isFor(address, path)) {
      answer = new Answer(address, path, path.select(record(reader, address)));
      recent[slot] = answer;
    }
    return answer.value;
  }

  private Reader open() throws HiveException {
    try {
      return MmdbFiles.open(file);
    } catch (IOException e) {
      throw new HiveException("ip_lookup cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  @SuppressWarnings("UnusedException") // The reader's messages quote the file's bytes.
  private @Nullable Object record(Reader database, IpAddress address) throws HiveException {
    // The reader would answer for the IPv4 address with the same first 32 bits.
    if (!address.isV4() && database.getMetadata().getIpVersion() == 4) {
      return null;
    }
    try {
      return database.get(InetAddress.getByAddress(address.toBytes()), Object.class);
    } catch (IOException | RuntimeException | StackOverflowError e) {
      throw new HiveException("ip_lookup cannot read " + file + ": the database is damaged");
    }
  }

  private static final class Answer {
    final long high;
    final long low;
    final RecordPath path;
    final byte @Nullable [] value;

    Answer(IpAddress address, RecordPath path, byte @Nullable [] value) {
      this.high = address.high();
      this.low = address.low();
      this.path = path;
      this.value = value;
    }

    boolean isFor(IpAddress address, RecordPath wanted) {
      return low == address.low() && high == address.high() && path == wanted;
    }
  }
}
