-- A quarter of the clients, each with all of its requests. Reads "access".

DROP TABLE IF EXISTS by_client;
CREATE TABLE by_client (remote_addr STRING, event_time TIMESTAMP, request_path STRING)
CLUSTERED BY (remote_addr) INTO 4 BUCKETS
STORED AS ORC;

INSERT INTO by_client SELECT remote_addr, event_time, request_path FROM access;

SELECT remote_addr, count(*) AS requests
FROM by_client TABLESAMPLE (BUCKET 1 OUT OF 4 ON remote_addr)
GROUP BY remote_addr;
