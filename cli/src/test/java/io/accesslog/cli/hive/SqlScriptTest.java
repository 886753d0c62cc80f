package io.accesslog.cli.hive;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SqlScriptTest {
  @Test
  void quotesHideSemicolonsAndComments() {
    assertThat(SqlScript.statements("SELECT ';\\';--', \"'/*;\", `;\\`;; SELECT 1 - -2;"))
        .containsExactly("SELECT ';\\';--', \"'/*;\", `;\\`", "SELECT 1 - -2");
  }

  @Test
  void commentsGoAndHintsStay() {
    assertThat(SqlScript.statements("-- it's;\nSELECT /*+ MAPJOIN(a) */ 1/* ';' */+2; -- end"))
        .containsExactly("SELECT /*+ MAPJOIN(a) */ 1 +2");
  }

  @Test
  void whatIsNeverClosedReachesHive() {
    assertThat(SqlScript.statements("dfs -ls /logs/*; SELECT 'a;\\"))
        .containsExactly("dfs -ls /logs/*", "SELECT 'a;\\");
  }
}
