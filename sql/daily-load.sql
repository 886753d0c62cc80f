-- Loads one day's folder of combined logs into partitioned ORC. Safe to run again.
-- Variables: logs (an absolute path or URI), day (a folder in it, such as 2026-03-02).

-- Finds nothing, but fails if there is no such folder, which ADD PARTITION would create.
dfs -find '${logs}/${day}' -name '/';

SET hive.exec.compress.intermediate=true;
SET tez.runtime.compress=true;
SET tez.runtime.compress.codec=org.apache.hadoop.io.compress.SnappyCodec;

CREATE EXTERNAL TABLE IF NOT EXISTS daily_raw (
  event_time TIMESTAMP, event_date DATE, remote_addr STRING, request_method STRING,
  request_path STRING, query_string STRING, status INT, body_bytes_sent BIGINT,
  http_referer STRING, http_user_agent STRING, parse_error STRING, bad_line STRING
)
PARTITIONED BY (log_day STRING)
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
WITH SERDEPROPERTIES ('log.format' = 'combined');

-- A folder also holds late lines of earlier days. With log_day in the key, loading it replaces
-- only the rows that came from it. Queries filter on event_date.
CREATE TABLE IF NOT EXISTS daily (
  event_time TIMESTAMP, remote_addr STRING, request_method STRING, request_path STRING,
  query_string STRING, status INT, body_bytes_sent BIGINT, http_referer STRING, http_user_agent STRING
)
PARTITIONED BY (log_day STRING, event_date DATE)
STORED AS ORC TBLPROPERTIES ('orc.compress' = 'ZSTD', 'orc.dictionary.key.threshold' = '0');

CREATE TABLE IF NOT EXISTS daily_quarantine (parse_error STRING, bad_line STRING)
PARTITIONED BY (log_day STRING)
STORED AS ORC;

-- The table is external, so this forgets the day's last folder and deletes nothing.
ALTER TABLE daily_raw DROP IF EXISTS PARTITION (log_day = '${day}');
ALTER TABLE daily_raw ADD PARTITION (log_day = '${day}') LOCATION '${logs}/${day}';

-- A damaged file fails here, while the rows of an earlier run still stand.
CREATE TEMPORARY TABLE daily_trial AS SELECT count(status) AS statuses FROM daily_raw WHERE log_day = '${day}';
DROP TABLE daily_trial;

-- INSERT OVERWRITE alone would keep the dates that the folder no longer holds.
ALTER TABLE daily DROP IF EXISTS PARTITION (log_day = '${day}');

FROM (SELECT * FROM daily_raw WHERE log_day = '${day}') day_lines
INSERT OVERWRITE TABLE daily PARTITION (log_day = '${day}', event_date)
  SELECT event_time, remote_addr, request_method, request_path, query_string, status,
    body_bytes_sent, http_referer, http_user_agent, event_date
  WHERE parse_error IS NULL
INSERT OVERWRITE TABLE daily_quarantine PARTITION (log_day = '${day}')
  SELECT parse_error, bad_line
  WHERE parse_error NOT IN ('blank line', 'comment line');
