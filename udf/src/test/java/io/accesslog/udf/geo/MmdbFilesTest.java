package io.accesslog.udf.geo;

import static org.assertj.core.api.Assertions.assertThat;

import com.maxmind.db.Reader;
import io.accesslog.udf.file.SideFile;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MmdbFilesTest {
  @TempDir Path folder;

  @Test
  void keepsOnlyTheDatabasesInRecentUse() throws IOException {
    SideFile old = database("old");
    SideFile busy = database("busy");
    Reader oldReader = MmdbFiles.open(old);
    Reader busyReader = MmdbFiles.open(busy);

    for (int day = 0; day < 10; day++) {
      MmdbFiles.open(database("day" + day));
      assertThat(MmdbFiles.open(busy)).isSameAs(busyReader);
    }

    assertThat(MmdbFiles.open(old)).isNotSameAs(oldReader);
    assertThat(oldReader.get(InetAddress.getByName("203.0.113.9"), Object.class))
        .as("a query that still holds it")
        .isNotNull();
  }

  private SideFile database(String name) throws IOException {
    Path copy = Files.copy(Path.of("src/test/resources/geo/test.mmdb"), folder.resolve(name));
    return new SideFile(copy.toString(), "");
  }
}
