-- When server errors began, who scanned, and the lines that show it. Times are UTC.
-- Reads "access" as "accesslog sql LOG" makes it, for a log with the fields of combined.

-- title: Server errors (5xx): when each status began
SELECT status, min(event_time) AS first_utc, max(event_time) AS last_utc, count(*) AS requests
FROM access
WHERE status BETWEEN 500 AND 599
GROUP BY status
ORDER BY first_utc, status;

-- title: Bursts of 5xx: the ten largest, each ended by five minutes with none
SELECT began_utc, ended_utc, errors
FROM (
  SELECT min(first_error) AS began_utc, max(last_error) AS ended_utc, sum(errors) AS errors
  FROM (
    SELECT first_error, last_error, errors, sum(starts) OVER (ORDER BY first_error) AS burst
    FROM (
      SELECT first_error, last_error, errors,
        IF(first_error < lag(last_error) OVER (ORDER BY first_error) + INTERVAL '5' MINUTE, 0, 1) AS starts
      FROM (
        SELECT min(event_time) AS first_error, max(event_time) AS last_error, count(*) AS errors
        FROM access
        WHERE status BETWEEN 500 AND 599
        GROUP BY log_time_format(event_time, 'yyyyMMddHHmm')
      ) by_minute
    ) gaps
  ) numbered
  GROUP BY burst
  ORDER BY errors DESC, began_utc LIMIT 10
) largest
ORDER BY began_utc;

-- title: Paths with the most 5xx
SELECT request_path AS path, count(*) AS errors, min(event_time) AS first_utc
FROM access
WHERE status BETWEEN 500 AND 599
GROUP BY request_path
ORDER BY errors DESC, path LIMIT 10;

-- A scanner says so in its agent, or is refused five paths and at least half of its requests.
DROP TABLE IF EXISTS incident_scanners;
CREATE TEMPORARY TABLE incident_scanners STORED AS ORC AS
SELECT remote_addr, count(*) AS requests, sum(as_scanner) AS as_scanner,
  count(DISTINCT IF(refused = 1, request_path, NULL)) AS refused_paths,
  min(IF(refused + as_scanner > 0, event_time, NULL)) AS first_utc
FROM (
  SELECT remote_addr, request_path, event_time,
    IF(status BETWEEN 400 AND 498, 1, 0) AS refused,
    IF(ua_kind(http_user_agent) = 'scanner', 1, 0) AS as_scanner
  FROM access
) marked
GROUP BY remote_addr
HAVING sum(marked.as_scanner) > 0
  OR (count(DISTINCT IF(refused = 1, request_path, NULL)) >= 5 AND 2 * sum(refused) >= count(*))
ORDER BY refused_paths DESC, requests DESC, remote_addr LIMIT 20;

-- title: Who scanned
SELECT remote_addr, requests, refused_paths, as_scanner, first_utc
FROM incident_scanners
ORDER BY refused_paths DESC, requests DESC, remote_addr;

-- title: The first lines with 5xx
SELECT event_time, INPUT__FILE__NAME AS file, BLOCK__OFFSET__INSIDE__FILE AS byte_offset, raw_line
FROM access
WHERE status BETWEEN 500 AND 599
ORDER BY event_time, file, byte_offset LIMIT 10;

-- title: The lines with which each scan began
SELECT a.event_time, a.INPUT__FILE__NAME AS file, a.BLOCK__OFFSET__INSIDE__FILE AS byte_offset, a.raw_line
FROM access a JOIN incident_scanners s ON a.remote_addr = s.remote_addr AND a.event_time = s.first_utc
ORDER BY event_time, file, byte_offset LIMIT 50;

DROP TABLE incident_scanners;
