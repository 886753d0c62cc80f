-- Lines that cannot be read, under each policy. The bad line has "OK" for its status.
CREATE DATABASE bad_lines_test;
USE bad_lines_test;

CREATE EXTERNAL TABLE reported (request_path STRING, status INT, parse_error STRING, bad_line STRING)
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
STORED AS @storage@ LOCATION '@logs@/bad';

SELECT request_path, status, parse_error LIKE '%status%', parse_error LIKE '%hunter2%', bad_line
FROM reported WHERE parse_error IS NULL OR parse_error NOT IN ('blank line', 'comment line');
--> /first | 200 | NULL | NULL | NULL
--> NULL | NULL | true | false | 203.0.113.9 - - [01/Mar/2024:10:00:01 +0000] "GET /?password=hunter2 HTTP/1.1" OK 20 "-" "curl/8.5.0"
--> /last | 200 | NULL | NULL | NULL

--@ textfile
SELECT request_path, parse_error FROM reported WHERE parse_error IN ('blank line', 'comment line');
--> NULL | blank line
--> NULL | comment line

--@ input-format
SELECT count(*) FROM reported;
--> 3

CREATE EXTERNAL TABLE line_only (request_path STRING, bad_line STRING)
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
STORED AS @storage@ LOCATION '@logs@/bad';

-- Declaring the column is enough: the query need not read it.
SELECT request_path FROM line_only WHERE request_path IS NOT NULL;
--> /first
--> /last

CREATE EXTERNAL TABLE lenient (request_path STRING)
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
WITH SERDEPROPERTIES ('log.malformed' = 'null')
STORED AS @storage@ LOCATION '@logs@/bad';

--@ textfile
SELECT count(*), count(request_path) FROM lenient;
--> 5 | 2

--@ input-format
SELECT count(*), count(request_path) FROM lenient;
--> 3 | 2

CREATE EXTERNAL TABLE unguarded (request_path STRING)
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
STORED AS @storage@ LOCATION '@logs@/bad';

-- The engine's own wrapping of the error must not quote the line either.
SELECT request_path FROM unguarded;
--! status
--! parse_error
--! log.malformed
--^ hunter2

-- Whether a line fits does not depend on the columns read.
SELECT count(*) FROM unguarded;
--! log.malformed
--^ hunter2

CREATE EXTERNAL TABLE narrow (status INT, body_bytes_sent INT)
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
STORED AS @storage@ LOCATION '@logs@/huge';

-- A vectorized scan passes this only if the SerDe has found out which columns it needs.
SELECT status FROM narrow;
--> 200

SELECT body_bytes_sent FROM narrow;
--! body_bytes_sent
--! parse_error

ALTER TABLE narrow ADD COLUMNS (parse_error STRING);

SELECT status, body_bytes_sent FROM narrow WHERE parse_error LIKE '%body_bytes_sent%';
--> 200 | NULL

-- The reason is there even when its column is not read.
SELECT count(parse_error) FROM narrow;
--> 1
