-- Registers the functions in the current database, for all sessions. Run it again after an upgrade.
-- The variable jar is a URI that every node can read:
--   beeline --hivevar jar=hdfs:///apps/accesslog-hive.jar -f functions-permanent.sql

DROP FUNCTION IF EXISTS unquote;
CREATE FUNCTION unquote AS 'io.accesslog.udf.Unquote' USING JAR '${hivevar:jar}';

DROP FUNCTION IF EXISTS log_time;
CREATE FUNCTION log_time AS 'io.accesslog.udf.LogTime' USING JAR '${hivevar:jar}';

DROP FUNCTION IF EXISTS log_time_format;
CREATE FUNCTION log_time_format AS 'io.accesslog.udf.LogTimeFormat' USING JAR '${hivevar:jar}';

DROP FUNCTION IF EXISTS ip_prefix;
CREATE FUNCTION ip_prefix AS 'io.accesslog.udf.IpPrefix' USING JAR '${hivevar:jar}';

DROP FUNCTION IF EXISTS ip_mask;
CREATE FUNCTION ip_mask AS 'io.accesslog.udf.IpMask' USING JAR '${hivevar:jar}';

DROP FUNCTION IF EXISTS ip_in;
CREATE FUNCTION ip_in AS 'io.accesslog.udf.IpIn' USING JAR '${hivevar:jar}';

DROP FUNCTION IF EXISTS ip_normalize;
CREATE FUNCTION ip_normalize AS 'io.accesslog.udf.IpNormalize' USING JAR '${hivevar:jar}';

DROP FUNCTION IF EXISTS ip_kind;
CREATE FUNCTION ip_kind AS 'io.accesslog.udf.IpKind' USING JAR '${hivevar:jar}';

DROP FUNCTION IF EXISTS ip_to_long;
CREATE FUNCTION ip_to_long AS 'io.accesslog.udf.IpToLong' USING JAR '${hivevar:jar}';

DROP FUNCTION IF EXISTS long_to_ip;
CREATE FUNCTION long_to_ip AS 'io.accesslog.udf.LongToIp' USING JAR '${hivevar:jar}';

DROP FUNCTION IF EXISTS client_ip;
CREATE FUNCTION client_ip AS 'io.accesslog.udf.ClientIp' USING JAR '${hivevar:jar}';

DROP FUNCTION IF EXISTS ip_lookup;
CREATE FUNCTION ip_lookup AS 'io.accesslog.udf.IpLookup' USING JAR '${hivevar:jar}';

DROP FUNCTION IF EXISTS prefix_lookup;
CREATE FUNCTION prefix_lookup AS 'io.accesslog.udf.PrefixLookup' USING JAR '${hivevar:jar}';

DROP FUNCTION IF EXISTS uri_decode;
CREATE FUNCTION uri_decode AS 'io.accesslog.udf.UriDecode' USING JAR '${hivevar:jar}';

DROP FUNCTION IF EXISTS uri_param;
CREATE FUNCTION uri_param AS 'io.accesslog.udf.UriParam' USING JAR '${hivevar:jar}';

DROP FUNCTION IF EXISTS uri_route;
CREATE FUNCTION uri_route AS 'io.accesslog.udf.UriRoute' USING JAR '${hivevar:jar}';
