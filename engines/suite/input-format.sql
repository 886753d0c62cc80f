-- AccessLogInputFormat, whichever way the jar was installed.
CREATE DATABASE input_format_test;
USE input_format_test;

-- A BOM, CRLF, a blank line, a comment, NUL padding, trailing spaces and no last line ending.
CREATE EXTERNAL TABLE windows
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
STORED AS INPUTFORMAT 'io.accesslog.serde.AccessLogInputFormat'
OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'
LOCATION '@logs@/windows';

SELECT remote_addr, http_user_agent, extra_fields, parse_error FROM windows;
--> 203.0.113.9 | one | NULL | NULL
--> 198.51.100.7 | two | NULL | NULL
--> 192.0.2.44 | three | NULL | NULL

--@ hive
SELECT http_user_agent, BLOCK__OFFSET__INSIDE__FILE FROM windows;
--> one | 0
--> two | 98
--> three | 185

CREATE EXTERNAL TABLE delimited
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
STORED AS INPUTFORMAT 'io.accesslog.serde.AccessLogInputFormat'
OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'
LOCATION '@logs@/windows'
TBLPROPERTIES ('textinputformat.record.delimiter' = '|');

SELECT status FROM delimited;
--! cannot honour textinputformat.record.delimiter

-- Lines 3 to 5000 of each file are left.
CREATE EXTERNAL TABLE headed (body_bytes_sent BIGINT)
PARTITIONED BY (codec STRING)
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
STORED AS INPUTFORMAT 'io.accesslog.serde.AccessLogInputFormat'
OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'
LOCATION '@logs@/headed'
TBLPROPERTIES ('skip.header.line.count' = '2');

ALTER TABLE headed ADD PARTITION (codec = 'none') LOCATION '@logs@/numbered';
ALTER TABLE headed ADD PARTITION (codec = 'gzip') LOCATION '@logs@/numbered-gzip';

SELECT codec, count(*), sum(body_bytes_sent) FROM headed GROUP BY codec;
--> none | 4998 | 12502497
--> gzip | 4998 | 12502497

SELECT codec, body_bytes_sent FROM headed WHERE body_bytes_sent < 4;
--> none | 3
--> gzip | 3

--@ hive
SELECT codec, body_bytes_sent, BLOCK__OFFSET__INSIDE__FILE FROM headed WHERE body_bytes_sent < 5;
--> none | 3 | 182
--> none | 4 | 273
--> gzip | 3 | 182
--> gzip | 4 | 273

-- Several splits: no line is lost or read twice.
CREATE EXTERNAL TABLE numbered
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
STORED AS INPUTFORMAT 'io.accesslog.serde.AccessLogInputFormat'
OUTPUTFORMAT 'org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat'
LOCATION '@logs@/numbered';

SET mapreduce.input.fileinputformat.split.maxsize=100003;
SET mapreduce.job.maps=5;

SELECT count(*), sum(body_bytes_sent), count(parse_error) FROM numbered;
--> 5000 | 12502500 | 0

--@ hive
SELECT sum(BLOCK__OFFSET__INSIDE__FILE) FROM numbered;
--> 1203443990

SET mapreduce.input.fileinputformat.split.maxsize=256000000;
SET mapreduce.job.maps=2;

--@ hive class-path
EXPLAIN VECTORIZATION DETAIL SELECT status, count(*) FROM numbered GROUP BY status;
--~ hive.vectorized.use.vectorized.input.format IS true
--^ vectorized: false

-- Hive's vectorizer cannot see a class that came by ADD JAR. docs/deploying.md says so.
--@ hive add-jar
EXPLAIN VECTORIZATION DETAIL SELECT status FROM numbered;
--^ vectorized: true
