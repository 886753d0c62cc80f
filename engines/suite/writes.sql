-- A log table cannot be written to, and a refused write leaves its logs as they were.
CREATE DATABASE writes_test;
USE writes_test;

CREATE EXTERNAL TABLE logs (status INT)
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
STORED AS @storage@ LOCATION '@logs@/combined';

CREATE EXTERNAL TABLE days (status INT)
PARTITIONED BY (site STRING)
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
STORED AS @storage@ LOCATION '@logs@/days';

ALTER TABLE days ADD PARTITION (site = 'shop') LOCATION '@logs@/combined';

CREATE TABLE other_rows (status INT) STORED AS TEXTFILE;

INSERT OVERWRITE TABLE logs SELECT 200;
--! AccessLogSerDe only reads logs

-- No row reaches the SerDe.
INSERT OVERWRITE TABLE logs SELECT * FROM logs WHERE status = 999;
--! AccessLogSerDe only reads logs

INSERT OVERWRITE TABLE days PARTITION (site = 'shop') SELECT status FROM logs WHERE status = 999;
--! AccessLogSerDe only reads logs

-- There is nothing to run a task on.
INSERT OVERWRITE TABLE logs SELECT * FROM other_rows;
--! AccessLogSerDe only reads logs

INSERT OVERWRITE TABLE days PARTITION (site = 'shop') SELECT * FROM other_rows WHERE 1 = 0;
--! AccessLogSerDe only reads logs

SELECT count(*) FROM logs;
--> 4

-- It can still be the source of a write.
INSERT OVERWRITE TABLE other_rows SELECT * FROM logs;

SELECT count(*) FROM other_rows;
--> 4
