-- From a raw log to ORC and requests per hour. From the project's root:
--   bin/accesslog sql -f sql/tutorial.sql

CREATE DATABASE tutorial;
USE tutorial;

CREATE TABLE access_raw (
  remote_addr STRING, remote_user STRING, time_local STRING, request STRING, status STRING,
  body_bytes_sent STRING, request_body STRING, http_referer STRING, http_user_agent STRING,
  http_x_forwarded_for STRING, host STRING
)
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
WITH SERDEPROPERTIES ('log.format' = 'nginx_quoted');

LOAD DATA LOCAL INPATH 'samples/nginx_quoted.log' INTO TABLE access_raw;

CREATE TABLE access_orc STORED AS ORC TBLPROPERTIES ('orc.compress' = 'SNAPPY') AS
SELECT ip_prefix(remote_addr) AS network, log_time_format(time_local) AS logged_at, request, http_referer
FROM access_raw;

SELECT substr(logged_at, 9, 2) AS hour_of_day, count(*) AS requests
FROM access_orc
GROUP BY substr(logged_at, 9, 2)
ORDER BY requests DESC, hour_of_day;
