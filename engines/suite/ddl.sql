-- What `accesslog ddl` prints for awkward.format must run as it is.
CREATE DATABASE ddl_test;
USE ddl_test;

-- The format has ${status}, which must not be taken for this variable.
--@ spark
SET status=wrong;
--@ hive
SET hivevar:status=wrong;

@awkward_ddl@

SELECT remote_addr, status, request_time, host, http_x_id, parse_error FROM access_raw;
--> 203.0.113.9 | 200 | 0.125 | example.com | abc | NULL
