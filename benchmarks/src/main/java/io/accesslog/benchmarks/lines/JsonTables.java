package io.accesslog.benchmarks.lines;

import io.accesslog.benchmarks.generator.JsonStyle;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** The same ten columns of a JSON log, as each contender declares them. */
final class JsonTables {
  // The first six are strings, and then come two whole numbers.
  static final int STRINGS = 6;
  static final int DURATION = 8;
  static final int TIME = 9;
  static final int COLUMNS = 10;

  private JsonTables() {}

  static Properties ours(JsonStyle style) {
    return Tables.with(
        declare(
            "remote_addr string, request_method string, host string, request_uri string,"
                + " server_protocol string, http_user_agent string, status int,"
                + " body_bytes_sent bigint, request_time double, event_time timestamp"),
        "log.format",
        style.format());
  }

  /** Its time stays a number or text, which spares it a conversion. */
  static Properties jsonSerDe(JsonStyle style) {
    return declare(
        switch (style) {
          case CADDY ->
              "request struct<client_ip:string,method:string,host:string,uri:string,proto:string,"
                  + "headers:map<string,array<string>>>, status int, size bigint,"
                  + " duration double, ts double";
          case TRAEFIK ->
              "clienthost string, requestmethod string, requesthost string, requestpath string,"
                  + " requestprotocol string, request_user-agent string, downstreamstatus int,"
                  + " downstreamcontentsize bigint, duration bigint, startutc string";
          case NGINX ->
              "ip string, method string, host string, uri string, proto string, agent string,"
                  + " status int, size bigint, took double, time string";
        });
  }

  /** Adds up each column: a number's values, a time's seconds, a string's lengths. */
  static String duckDb(JsonStyle style) {
    return switch (style) {
      case CADDY ->
          """
          SELECT sum(strlen(request.client_ip)), sum(strlen(request.method)),
            sum(strlen(request.host)), sum(strlen(request.uri)), sum(strlen(request.proto)),
            sum(strlen(request.headers."User-Agent"[1])), sum(status), sum(size), sum(duration),
            sum(floor(ts))
          FROM read_json(?, format = 'newline_delimited', columns = {request:
            'STRUCT(client_ip VARCHAR, method VARCHAR, host VARCHAR, uri VARCHAR, proto VARCHAR,
              headers STRUCT("User-Agent" VARCHAR[]))',
            status: 'INTEGER', size: 'BIGINT', duration: 'DOUBLE', ts: 'DOUBLE'})
          """;
      case TRAEFIK ->
          """
          SELECT sum(strlen(ClientHost)), sum(strlen(RequestMethod)), sum(strlen(RequestHost)),
            sum(strlen(RequestPath)), sum(strlen(RequestProtocol)),
            sum(strlen("request_User-Agent")), sum(DownstreamStatus), sum(DownstreamContentSize),
            sum(Duration) / 1e9, sum(floor(epoch(StartUTC)))
          FROM read_json(?, format = 'newline_delimited', columns = {ClientHost: 'VARCHAR',
            RequestMethod: 'VARCHAR', RequestHost: 'VARCHAR', RequestPath: 'VARCHAR',
            RequestProtocol: 'VARCHAR', 'request_User-Agent': 'VARCHAR',
            DownstreamStatus: 'INTEGER', DownstreamContentSize: 'BIGINT', Duration: 'BIGINT',
            StartUTC: 'TIMESTAMP'})
          """;
      case NGINX ->
          """
          SELECT sum(strlen(ip)), sum(strlen(method)), sum(strlen(host)), sum(strlen(uri)),
            sum(strlen(proto)), sum(strlen(agent)), sum(status), sum(size), sum(took),
            sum(epoch(time))
          FROM read_json(?, format = 'newline_delimited', columns = {ip: 'VARCHAR',
            method: 'VARCHAR', host: 'VARCHAR', uri: 'VARCHAR', proto: 'VARCHAR', agent: 'VARCHAR',
            status: 'INTEGER', size: 'BIGINT', took: 'DOUBLE', time: 'TIMESTAMP'})
          """;
    };
  }

  private static Properties declare(String columns) {
    List<String> names = new ArrayList<>();
    List<String> types = new ArrayList<>();
    for (String column : columns.split(", ", -1)) {
      names.add(column.substring(0, column.indexOf(' ')));
      types.add(column.substring(column.indexOf(' ') + 1));
    }
    return Tables.of(names, types);
  }
}
