-- tutorial.sql the old way, with RegexSerDe and string functions. From the project's root:
--   bin/accesslog sql -f sql/tutorial-regex.sql
-- Lines that the regex misses, such as uploads, become all-NULL rows and show as a NULL hour.

SET hive.local.time.zone=UTC;

CREATE DATABASE tutorial_regex;
USE tutorial_regex;

CREATE TABLE access_raw (
  remote_addr STRING, remote_user STRING, time_local STRING, request STRING, status STRING,
  body_bytes_sent STRING, request_body STRING, http_referer STRING, http_user_agent STRING,
  http_x_forwarded_for STRING, host STRING
)
ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'
WITH SERDEPROPERTIES (
  'input.regex' = '("[^ ]*") ("-|[^ ]*") ("[^]]*") ("[^"]*") ("[0-9]*") ("[0-9]*") (-|[^ ]*) ("[^ ]*") ("[^"]*") (-|[^ ]*) ("[^ ]*")'
);

LOAD DATA LOCAL INPATH 'samples/nginx_quoted.log' INTO TABLE access_raw;

CREATE TABLE access_orc STORED AS ORC TBLPROPERTIES ('orc.compress' = 'SNAPPY') AS
SELECT
  regexp_extract(remote_addr, '^"([^.:]+[.:][^.:]+)', 1) AS network,
  from_unixtime(unix_timestamp(substr(time_local, 2, 20), 'dd/MMM/yyyy:HH:mm:ss'), 'yyyyMMddHHmmss') AS logged_at,
  replace(request, '"', '') AS request,
  nullif(replace(http_referer, '"', ''), '-') AS http_referer
FROM access_raw;

SELECT substr(logged_at, 9, 2) AS hour_of_day, count(*) AS requests
FROM access_orc
GROUP BY substr(logged_at, 9, 2)
ORDER BY requests DESC, hour_of_day;
