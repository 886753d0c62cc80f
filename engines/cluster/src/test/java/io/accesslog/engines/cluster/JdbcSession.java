package io.accesslog.engines.cluster;

import io.accesslog.engines.Answer;
import io.accesslog.engines.Session;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;

record JdbcSession(Connection connection) implements Session, AutoCloseable {
  @Override
  public Answer attempt(String sql) {
    try (Statement statement = connection.createStatement()) {
      return Answer.of(statement.execute(sql) ? rows(statement.getResultSet()) : List.of());
    } catch (SQLException e) {
      return Answer.failed(e);
    }
  }

  private static List<String> rows(ResultSet results) throws SQLException {
    List<String> rows = new ArrayList<>();
    while (results.next()) {
      StringJoiner row = new StringJoiner("\t");
      for (int column = 1; column <= results.getMetaData().getColumnCount(); column++) {
        row.add(Objects.toString(results.getString(column), "NULL"));
      }
      rows.add(row.toString());
    }
    return rows;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
