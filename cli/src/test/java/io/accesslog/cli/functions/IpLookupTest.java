package io.accesslog.cli.functions;

import static io.accesslog.cli.TestHive.query;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.accesslog.cli.TestHive;
import io.accesslog.cli.hive.HiveFailure;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IpLookupTest {
  static final Path DATABASE = TestHive.root().resolve("udf/src/test/resources/geo/test.mmdb");
  private static final Path V4_DATABASE = DATABASE.resolveSibling("test-v4.mmdb");
  private static final String COUNTRY = "country.iso_code";

  @TempDir Path folder;

  @Test
  void readsEachTypeOfValue() {
    String sql =
        "SELECT ip_lookup('203.0.113.9:80', '%s', path) FROM (SELECT explode(split('%s', ' ')) AS path) t";
    String paths =
        "city.names.zh-CN subdivisions.0.iso_code location.latitude asn is_anycast subdivisions.1.iso_code subdivisions.x asn.x nothing";

    assertThat(query(sql.formatted(DATABASE.toUri(), paths)).stream().map(row -> row.get(0)))
        .containsExactly("林雪平", "E", "58.4167", "64496", "true", null, null, null, null);
  }

  @Test
  void findsBothFamilies() {
    assertThat(lookup("::ffff:192.0.2.1", DATABASE, COUNTRY)).isEqualTo("DE");
    assertThat(lookup("2001:db8::1", DATABASE, COUNTRY)).isEqualTo("JP");
    assertThat(lookup("10.0.0.1", DATABASE, COUNTRY)).isNull();
  }

  @Test
  void ipv6IsNotFoundInAnIpv4Database() {
    assertThat(lookup("32.1.13.184", V4_DATABASE, COUNTRY)).isEqualTo("NO");
    assertThat(lookup("2001:db8::1", V4_DATABASE, COUNTRY)).isNull();
  }

  @Test
  void loadsAFileOnceUntilItChanges() throws IOException {
    Path file = Files.copy(DATABASE, folder.resolve("geo.mmdb"));
    FileTime written = Files.getLastModifiedTime(file);
    assertThat(lookup("203.0.113.9", file, "country.names.en")).isEqualTo("Sweden");

    // With the same size and time, a second load would be the only way to see this edit.
    Files.writeString(
        file, Files.readString(file, ISO_8859_1).replace("Sweden", "Norway"), ISO_8859_1);
    Files.setLastModifiedTime(file, written);
    assertThat(lookup("203.0.113.9", file, "country.names.en")).isEqualTo("Sweden");

    Files.copy(V4_DATABASE, file, REPLACE_EXISTING);
    assertThat(lookup("32.1.13.184", file, COUNTRY)).isEqualTo("NO");
  }

  @Test
  void pathMustLeadToOneValue() {
    assertThat(failure(DATABASE, "country")).contains("'country' leads to several values");
  }

  @Test
  void otherFilesAreRefusedAndNotQuoted() throws IOException {
    Path text = Files.writeString(folder.resolve("notes.txt"), "swordfish ".repeat(100));

    assertThat(failure(folder.resolve("none.mmdb"), COUNTRY))
        .contains("none.mmdb: there is no such file");
    assertThat(failure(folder, COUNTRY)).contains("is not a MaxMind DB");
    assertThat(failure(text, COUNTRY)).contains("is not a MaxMind DB").doesNotContain("swordfish");
  }

  @Test
  void hugeFilesAreRefusedWithoutBeingLoaded() throws IOException {
    Path huge = folder.resolve("sparse");
    try (RandomAccessFile file = new RandomAccessFile(huge.toFile(), "rw")) {
      // A hole: it takes no disk, and could never be read in time or held in memory.
      file.setLength(1L << 40);
      assertThat(failure(huge, COUNTRY)).contains("is not a MaxMind DB");

      file.seek(file.length());
      file.write(Files.readAllBytes(DATABASE));
      assertThat(failure(huge, COUNTRY)).contains("2 GiB or more");
    }
  }

  @Test
  void anArchiveIsNotTakenForTheDatabaseInIt() throws IOException {
    String header = "\0".repeat(257) + "ustar" + "\0".repeat(250);
    Path archive =
        Files.writeString(
            folder.resolve("geo.tar"), header + Files.readString(DATABASE, ISO_8859_1), ISO_8859_1);

    assertThat(failure(archive, COUNTRY)).contains("it is a tar archive");
  }

  @Test
  void damageIsReportedAndNotQuoted() throws IOException {
    byte[] good = Files.readAllBytes(DATABASE);
    Path cut = Files.write(folder.resolve("cut.mmdb"), Arrays.copyOf(good, good.length - 40));
    byte[] tree = good.clone();
    Arrays.fill(tree, 0, 600, (byte) 0x7F);
    Path overwritten = Files.write(folder.resolve("overwritten.mmdb"), tree);

    for (Path file : new Path[] {cut, overwritten}) {
      assertThat(failure(file, COUNTRY))
          .contains("the database is damaged")
          .doesNotContain("maxmind");
    }
  }

  private static String lookup(String address, Path database, String path) {
    return query("SELECT ip_lookup('%s', '%s', '%s')".formatted(address, database, path))
        .get(0)
        .get(0);
  }

  /** The messages of the failure and all its causes. */
  private static String failure(Path database, String path) {
    Throwable failure = catchThrowable(() -> lookup("203.0.113.9", database, path));
    assertThat(failure).isInstanceOf(HiveFailure.class);
    StringBuilder messages = new StringBuilder();
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      messages.append(cause).append('\n');
    }
    return messages.toString();
  }
}
