-- The accesslog source, in a session without the extension.
CREATE DATABASE source_test;
USE source_test;

CREATE TABLE hits USING accesslog OPTIONS (`log.format` 'combined') LOCATION '@logs@/combined';

SELECT remote_addr, status, event_time, event_date, http_user_agent FROM hits;
--> 203.0.113.9 | 200 | 2015-08-30T16:06:14Z | 2015-08-31 | curl/8.5.0
--> 2001:db8::1 | 302 | 2024-03-01T06:30:00Z | 2024-02-29 | say "你好"
--> 198.51.100.7 | 400 | 2024-03-10T02:30:00Z | 2024-03-10 | NULL
--> 203.0.113.9 | 404 | 2024-11-03T05:00:00Z | 2024-11-03 | curl/8.5.0

EXPLAIN SELECT status FROM hits;
--~ FileScan accesslog
--~ Batched: true
--~ ReadSchema: struct<status:int>

-- Every way to write is refused, and the logs stay.
INSERT OVERWRITE TABLE hits SELECT * FROM accesslog.`@logs@/numbered`;
--! only reads logs

INSERT INTO hits SELECT * FROM hits;
--! only reads logs

INSERT OVERWRITE DIRECTORY '@logs@/combined' USING accesslog SELECT 200 AS status;
--! only reads logs

CREATE TABLE copied USING accesslog AS SELECT * FROM hits;
--! only reads logs

JAVA io.accesslog.engines.SparkCalls overwrite @logs@/combined;
--! only reads logs

JAVA io.accesslog.engines.SparkCalls streamInto @logs@/combined;
--! only reads logs

CREATE TABLE declared (status INT) USING accesslog OPTIONS (`log.format` 'combined') LOCATION '@logs@/combined';

JAVA io.accesslog.engines.SparkCalls inNewSession INSERT OVERWRITE TABLE source_test.declared VALUES (200);
--! only reads logs

SELECT count(*) FROM accesslog.`@logs@/combined`;
--> 4

-- A detected format stays with its table.
CREATE TABLE detected USING accesslog LOCATION '@logs@/common';

JAVA io.accesslog.engines.SparkCalls inNewSession SELECT remote_user, status, parse_error FROM source_test.detected;
--> bob | 304 | NULL

SELECT * FROM accesslog.`@logs@/arguments`;
--! log.format

-- A glob, its files' names, and columns without a format.
CREATE TABLE globbed (status INT) USING accesslog LOCATION '@logs@/{common,numbered-gzip}/access.log*';

SELECT regexp_extract(_metadata.file_path, '[^/]+/[^/]+$', 0), count(*), min(status) FROM globbed GROUP BY 1;
--> common/access.log | 1 | 304
--> numbered-gzip/access.log.gz | 5000 | 200

-- Partition folders. The second is named as a column is, and wins.
CREATE TEMPORARY VIEW by_day USING accesslog OPTIONS (path '@logs@/partitioned', `LOG.FORMAT` 'combined');

SELECT site, event_date, count(*), sum(body_bytes_sent) FROM by_day WHERE site <> 'c' GROUP BY 1, 2;
--> a | 2026-03-14 | 2 | 3
--> b | 2026-03-15 | 3 | 6

-- Bad lines. Blank lines and comments are dropped, and pruning parse_error changes nothing.
CREATE TABLE reported (request_path STRING, parse_error STRING)
USING accesslog OPTIONS (`log.format` 'combined') LOCATION '@logs@/bad';

SELECT request_path FROM reported;
--> /first
--> NULL
--> /last

SELECT count(*) FROM reported;
--> 3

CREATE TABLE unguarded (request_path STRING)
USING accesslog OPTIONS (`log.format` 'combined') LOCATION '@logs@/bad';

SELECT count(*) FROM unguarded;
--! log.malformed
--! bad/access.log
--^ hunter2

CREATE TABLE narrow (status INT, body_bytes_sent INT)
USING accesslog OPTIONS (`log.format` 'combined') LOCATION '@logs@/huge';

SELECT status FROM narrow;
--> 200

SELECT body_bytes_sent FROM narrow;
--! body_bytes_sent
--! parse_error

CREATE TABLE misspelt_preset USING accesslog OPTIONS (`log.format` 'nginx_man') LOCATION '@logs@/combined';
--! nginx_main

CREATE TABLE misspelt_option USING accesslog OPTIONS (`log.fromat` 'alb') LOCATION '@logs@/combined';
--! log.format

CREATE TEMPORARY VIEW misspelt_column (remote_adr STRING)
USING accesslog OPTIONS (path '@logs@/combined', `log.format` 'combined');

SELECT * FROM misspelt_column;
--! remote_addr
