-- Each partition is read with its own properties.
CREATE DATABASE partitions_test;
USE partitions_test;

CREATE EXTERNAL TABLE by_era (status INT, body_bytes_sent BIGINT, request_path STRING, event_date DATE, parse_error STRING)
PARTITIONED BY (era STRING, shard INT)
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
WITH SERDEPROPERTIES ('log.format' = 'common')
STORED AS @storage@ LOCATION '@logs@/by-era';

-- The first partition keeps the format that the table had when it was added.
ALTER TABLE by_era ADD PARTITION (era = 'first', shard = 1) LOCATION '@logs@/common';
ALTER TABLE by_era SET SERDEPROPERTIES ('log.format' = 'combined');
ALTER TABLE by_era ADD PARTITION (era = 'second', shard = 2) LOCATION '@logs@/huge';
ALTER TABLE by_era ADD PARTITION (era = 'third', shard = 3) LOCATION '@logs@/types';
ALTER TABLE by_era PARTITION (era = 'third', shard = 3) SET SERDEPROPERTIES ('log.format' = '$msec $status $body_bytes_sent $request_time $connection_requests "$upstream_status" "$upstream_response_time" "$http_x_forwarded_for" "$request" "$http_cookie" "$request_body"');

SELECT * FROM by_era;
--> 304 | 0 | /old | 2020-01-01 | NULL | first | 1
--> 200 | 5000000000 | /disk.iso | 2024-03-01 | NULL | second | 2
--> 200 | 5000000000 | /s | 2024-02-29 | NULL | third | 3
--> 404 | 0 | / | 2000-02-29 | NULL | third | 3

SELECT era, count(*), sum(status) FROM by_era WHERE shard > 1 GROUP BY era;
--> second | 1 | 200
--> third | 2 | 604

-- Partitions that are older than a column have it too, since columns match by name.
ALTER TABLE by_era ADD COLUMNS (request_method STRING);

SELECT DISTINCT era, request_method FROM by_era;
--> first | GET
--> second | GET
--> third | GET

-- Two formats for the same files: a field that a format lacks is NULL.
CREATE EXTERNAL TABLE mixed (status INT, http_user_agent STRING)
PARTITIONED BY (era STRING)
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
WITH SERDEPROPERTIES ('log.format' = 'combined', 'log.format.2' = 'common')
STORED AS @storage@ LOCATION '@logs@/mixed';

ALTER TABLE mixed ADD PARTITION (era = 'first') LOCATION '@logs@/common';
ALTER TABLE mixed ADD PARTITION (era = 'second') LOCATION '@logs@/huge';

SELECT * FROM mixed;
--> 304 | NULL | first
--> 200 | curl/8.5.0 | second
