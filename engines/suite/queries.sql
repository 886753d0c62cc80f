-- Plans that read one table more than once, or keep rows: pruning and reuse must not show.
CREATE DATABASE queries_test;
USE queries_test;

CREATE EXTERNAL TABLE hits
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
STORED AS @storage@ LOCATION '@logs@/combined';

CREATE EXTERNAL TABLE numbered
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
STORED AS @storage@ LOCATION '@logs@/numbered';

SELECT a.request_path, b.status, b.event_date
FROM hits a JOIN hits b ON a.remote_addr = b.remote_addr
WHERE a.body_bytes_sent = 512;
--> /users/42/cart | 200 | 2015-08-31
--> /users/42/cart | 404 | 2024-11-03

-- The same, as a shuffle join rather than a map join.
SET hive.auto.convert.join=false;
SET spark.sql.autoBroadcastJoinThreshold=-1;

SELECT a.request_path, b.status, b.event_date
FROM hits a JOIN hits b ON a.remote_addr = b.remote_addr
WHERE a.body_bytes_sent = 512;
--> /users/42/cart | 200 | 2015-08-31
--> /users/42/cart | 404 | 2024-11-03

SET hive.auto.convert.join=true;
SET spark.sql.autoBroadcastJoinThreshold=10485760;

SELECT request_method AS word FROM hits WHERE status = 302
UNION ALL
SELECT remote_user FROM hits WHERE body_bytes_sent = 64
UNION ALL
SELECT request_path FROM numbered WHERE body_bytes_sent = 4321;
--> POST
--> alice
--> /page/4321

-- Lines 1 to 5000, of which every tenth is a 404.
SELECT remote_addr, status, count(*), count(DISTINCT request_path), sum(body_bytes_sent), max(event_time)
FROM numbered GROUP BY remote_addr, status;
--> 203.0.113.9 | 200 | 4500 | 4500 | 11250000 | 2024-03-01T00:59:00Z
--> 198.51.100.7 | 404 | 500 | 500 | 1252500 | 2024-03-01T00:50:00Z

CREATE TABLE hits_orc STORED AS ORC TBLPROPERTIES ('orc.compress' = 'SNAPPY') AS
SELECT ip_prefix(remote_addr) AS network, event_time, event_date, http_user_agent FROM hits;

SELECT * FROM hits_orc;
--> 203.0 | 2015-08-30T16:06:14Z | 2015-08-31 | curl/8.5.0
--> 2001:db8 | 2024-03-01T06:30:00Z | 2024-02-29 | say "你好"
--> 198.51 | 2024-03-10T02:30:00Z | 2024-03-10 | NULL
--> 203.0 | 2024-11-03T05:00:00Z | 2024-11-03 | curl/8.5.0

--@ hive textfile
EXPLAIN VECTORIZATION DETAIL SELECT status, count(*) FROM hits GROUP BY status;
--~ hive.vectorized.use.row.serde.deserialize IS true
--^ vectorized: false
