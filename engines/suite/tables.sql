-- Tables with and without a column list, and what CREATE TABLE refuses.
CREATE DATABASE tables_test;
USE tables_test;

CREATE EXTERNAL TABLE unlisted
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
WITH SERDEPROPERTIES ('log.format' = '$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent "$http_referer" "$http_user_agent"')
STORED AS @storage@ LOCATION '@logs@/combined';

SELECT * FROM unlisted;
--> 203.0.113.9 | alice | 31/Aug/2015:00:06:14 +0800 | GET /users/42/cart?q=caf%C3%A9&page=2 HTTP/1.1 | 200 | 512 | https://example.com/ | curl/8.5.0 | 2015-08-30T16:06:14Z | 2015-08-31 | GET | /users/42/cart?q=caf%C3%A9&page=2 | HTTP/1.1 | /users/42/cart | q=caf%C3%A9&page=2 | NULL | NULL | NULL
--> 2001:db8::1 | NULL | 29/Feb/2024:23:30:00 -0700 | POST /login HTTP/2.0 | 302 | 0 | NULL | say "你好" | 2024-03-01T06:30:00Z | 2024-02-29 | POST | /login | HTTP/2.0 | /login | NULL | NULL | NULL | NULL
--> 198.51.100.7 | NULL | 10/Mar/2024:02:30:00 +0000 | PROBE\xFF | 400 | 150 | NULL | NULL | 2024-03-10T02:30:00Z | 2024-03-10 | NULL | NULL | NULL | NULL | NULL | NULL | NULL | NULL
--> 203.0.113.9 | alice | 03/Nov/2024:05:00:00 +0000 | GET /about HTTP/1.1 | 404 | 64 | NULL | curl/8.5.0 | 2024-11-03T05:00:00Z | 2024-11-03 | GET | /about | HTTP/1.1 | /about | NULL | cache=miss | NULL | NULL

-- The engine's zone skips the third line's clock time, and shows the fourth's twice.
--@ spark
SELECT unix_seconds(event_time) FROM unlisted WHERE status >= 400;
--> 1710037800
--> 1730610000

-- The session's zone, not the JVM's, decides how Spark shows the instant. The day stays.
--@ spark
SET spark.sql.session.timeZone=Asia/Shanghai;
--@ spark
SELECT string(event_time), string(event_date) FROM unlisted WHERE status = 200;
--> 2015-08-31 00:06:14 | 2015-08-31
--@ spark
RESET spark.sql.session.timeZone;

DESCRIBE unlisted;
--~ event_time
--~ timestamp
--^ from deserializer

-- Any order, subset and letter case. With no log.format, the format is combined.
CREATE EXTERNAL TABLE listed (Status INT, REMOTE_ADDR STRING)
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
STORED AS @storage@ LOCATION '@logs@/combined';

ALTER TABLE listed ADD COLUMNS (arg_q STRING);

SELECT * FROM listed WHERE status < 400;
--> 200 | 203.0.113.9 | café
--> 302 | 2001:db8::1 | NULL

CREATE EXTERNAL TABLE gbk (event_time TIMESTAMP, http_user_agent STRING)
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
WITH SERDEPROPERTIES (
  'log.format' = '%{%Y-%m-%d %H:%M:%S}t "%{User-Agent}i"',
  'log.timezone' = 'Asia/Shanghai',
  'serialization.encoding' = 'GBK')
STORED AS @storage@ LOCATION '@logs@/gbk';

SELECT * FROM gbk;
--> 2024-03-01T00:00:00Z | 中文

CREATE EXTERNAL TABLE by_regex (address STRING, who STRING)
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
WITH SERDEPROPERTIES ('input.regex' = '(\\S+) \\S+ (\\S+) .*')
STORED AS @storage@ LOCATION '@logs@/common';

SELECT * FROM by_regex;
--> 192.0.2.44 | bob

CREATE EXTERNAL TABLE misspelt_column (remote_adr STRING)
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
STORED AS @storage@ LOCATION '@logs@/combined';
--! remote_addr

CREATE EXTERNAL TABLE misspelt_preset (status INT)
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
WITH SERDEPROPERTIES ('log.format' = 'nginx_man')
STORED AS @storage@ LOCATION '@logs@/combined';
--! nginx_main

-- Without a column list, Spark asks through Table.getCols, which only logs the reason.
--@ spark
CREATE EXTERNAL TABLE misspelt_preset
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
WITH SERDEPROPERTIES ('log.format' = 'nginx_man')
STORED AS @storage@ LOCATION '@logs@/combined';
--! Unable to infer the schema

--@ hive
CREATE EXTERNAL TABLE misspelt_preset
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
WITH SERDEPROPERTIES ('log.format' = 'nginx_man')
STORED AS @storage@ LOCATION '@logs@/combined';
--! nginx_main

SHOW TABLES;
--~ unlisted
--^ misspelt
