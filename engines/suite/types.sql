-- Every column type, read from the logs and again from ORC.
CREATE DATABASE types_test;
USE types_test;

CREATE EXTERNAL TABLE typed (
  instant TIMESTAMP, logged_day DATE,
  tiny TINYINT, small SMALLINT, medium INT, big BIGINT, whole DECIMAL(12,0),
  single FLOAT, twice DOUBLE, exact DECIMAL(8,3),
  words STRING, varying VARCHAR(10), padded CHAR(5), bytes BINARY,
  statuses ARRAY<INT>, waits ARRAY<DOUBLE>, hops ARRAY<STRING>,
  params MAP<STRING,STRING>, theme STRING)
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
WITH SERDEPROPERTIES (
  'log.format' = '$msec $status $body_bytes_sent $request_time $connection_requests "$upstream_status" "$upstream_response_time" "$http_x_forwarded_for" "$request" "$http_cookie" "$request_body"',
  'log.columns' = 'event_time,event_date,connection_requests,status,status,body_bytes_sent,body_bytes_sent,request_time,request_time,request_time,request_body,request_path,request_method,request_body,upstream_status,upstream_response_time,http_x_forwarded_for,query_params,cookie_theme')
STORED AS @storage@ LOCATION '@logs@/types';

SELECT instant, logged_day, tiny, small, medium, big, whole, single, twice, exact FROM typed;
--> 2024-02-29T23:59:59.123Z | 2024-02-29 | 7 | 200 | 200 | 5000000000 | 5000000000 | 0.125 | 0.125 | 0.125
--> 2000-02-29T00:00:00Z | 2000-02-29 | 1 | 404 | 404 | 0 | 0 | 12.5 | 12.5 | 12.500

-- The STRING spells the byte FF as four characters; the BINARY has the byte.
SELECT hex(words), hex(bytes), varying, rtrim(padded), theme FROM typed WHERE padded = 'GET';
--> 5C7846460041 | FF0041 | /s | GET | dark
--> NULL | NULL | / | GET | NULL

SELECT statuses[0], statuses[1], waits[1], hops[0], hops[1], params['q'], params['n'] FROM typed;
--> 502 | 200 | 0.25 | 10.0.0.1 | 203.0.113.9 | a b | 1
--> NULL | NULL | NULL | NULL | NULL | NULL | NULL

SELECT medium, hop FROM typed LATERAL VIEW explode(hops) h AS hop;
--> 200 | 10.0.0.1
--> 200 | 203.0.113.9

CREATE TABLE typed_orc STORED AS ORC AS SELECT * FROM typed;

SELECT instant, logged_day, tiny, small, medium, big, whole, single, twice, exact, hex(words),
  hex(bytes), varying, rtrim(padded), statuses[1], waits[0], hops[1], params['q'], theme
FROM typed_orc;
--> 2024-02-29T23:59:59.123Z | 2024-02-29 | 7 | 200 | 200 | 5000000000 | 5000000000 | 0.125 | 0.125 | 0.125 | 5C7846460041 | FF0041 | /s | GET | 200 | 0.5 | 203.0.113.9 | a b | dark
--> 2000-02-29T00:00:00Z | 2000-02-29 | 1 | 404 | 404 | 0 | 0 | 12.5 | 12.5 | 12.500 | NULL | NULL | / | GET | NULL | NULL | NULL | NULL | NULL
