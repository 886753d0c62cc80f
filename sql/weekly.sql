-- A traffic report, for a log with the fields of combined. Reads "access".
-- Variables: zone (days are counted there, such as Europe/Paris), site (your own, such as example.com).
-- A visitor is one address and browser on one day. A page is a successful GET of no image, script or the like.

DROP TABLE IF EXISTS weekly_scratch;
CREATE TEMPORARY TABLE weekly_scratch
STORED AS ORC TBLPROPERTIES ('orc.compress' = 'ZSTD', 'orc.dictionary.key.threshold' = '0') AS
SELECT log_time_format(event_time, 'yyyy-MM-dd', '${zone}') AS day,
  coalesce(ua_kind(http_user_agent), 'unknown') AS kind,
  remote_addr, http_user_agent, request_path, status, body_bytes_sent,
  request_method = 'GET' AND (status BETWEEN 200 AND 299 OR status = 304)
    AND request_path NOT RLIKE '(?i)\\.(css|m?js|map|png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf|otf|eot)$' AS is_page,
  lower(regexp_extract(http_referer, '^[A-Za-z][\\w+.-]*://(?:[^/?#@]*@)?(\\[[^]]*\\]|[^/?#:]*)', 1)) AS referrer,
  regexp_replace(lower('${site}'), '^(\\w+://)?(www\\.)?|[:/].*', '') AS own_site
FROM access;

-- title: Visitors per day
SELECT day,
  count(DISTINCT IF(kind = 'browser', concat_ws(' ', remote_addr, http_user_agent), NULL)) AS visitors,
  sum(IF(kind = 'browser' AND is_page, 1, 0)) AS page_views,
  count(*) AS requests
FROM weekly_scratch
GROUP BY day
ORDER BY day;

-- title: People against bots
SELECT kind, requests, round(100 * requests / sum(requests) OVER (), 1) AS percent_of_requests, bytes
FROM (
  SELECT kind, count(*) AS requests, coalesce(sum(body_bytes_sent), 0) AS bytes FROM weekly_scratch GROUP BY kind
) kinds
ORDER BY requests DESC, kind;

-- title: Top bots
SELECT bot, kind, sum(requests) AS requests
FROM (
  SELECT kind, requests,
    -- A bot that poses as a browser would be given the browser's name.
    coalesce(
      nullif(regexp_extract(http_user_agent, '(?i)(?:^|[ ;(,])([\\w.-]{0,40}(?:bot|spider|crawler)[\\w-]{0,40})', 1), ''),
      nullif(regexp_extract(http_user_agent, 'compatible; ?(?!MSIE)([^;/)]{1,60})', 1), ''),
      nullif(regexp_extract(http_user_agent, '^(?!Mozilla)([^/(;]{1,60}?) ?(?:[/(;]|$)', 1), ''),
      http_user_agent) AS bot
  FROM (
    SELECT http_user_agent, kind, count(*) AS requests
    FROM weekly_scratch
    WHERE kind NOT IN ('browser', 'unknown')
    GROUP BY http_user_agent, kind
  ) agents
) named
GROUP BY bot, kind
ORDER BY requests DESC, bot, kind LIMIT 10;

-- title: Top pages, for people
SELECT request_path AS page, count(*) AS page_views
FROM weekly_scratch
WHERE kind = 'browser' AND is_page
GROUP BY request_path
ORDER BY page_views DESC, page LIMIT 10;

-- title: Referring sites, for people
SELECT referrer AS site, count(*) AS requests
FROM weekly_scratch
WHERE kind = 'browser' AND referrer <> ''
  -- Leaves out the site and its subdomains.
  AND instr(concat('.', referrer, '/'), concat('.', own_site, '/')) = 0
GROUP BY referrer
ORDER BY requests DESC, site LIMIT 10;

-- title: Browsers
SELECT browser, sum(visitors) AS visitors, sum(requests) AS requests
FROM (
  SELECT coalesce(ua_part(http_user_agent, 'browser'), 'Other') AS browser,
    count(DISTINCT concat_ws(' ', day, remote_addr)) AS visitors, count(*) AS requests
  FROM weekly_scratch
  WHERE kind = 'browser'
  GROUP BY http_user_agent
) agents
GROUP BY browser
ORDER BY visitors DESC, browser LIMIT 10;

-- title: Systems
SELECT os, sum(visitors) AS visitors, sum(requests) AS requests
FROM (
  SELECT coalesce(ua_part(http_user_agent, 'os'), 'Other') AS os,
    count(DISTINCT concat_ws(' ', day, remote_addr)) AS visitors, count(*) AS requests
  FROM weekly_scratch
  WHERE kind = 'browser'
  GROUP BY http_user_agent
) agents
GROUP BY os
ORDER BY visitors DESC, os LIMIT 10;

-- title: Not found (404)
SELECT request_path AS path, count(*) AS requests, sum(IF(kind = 'browser', 1, 0)) AS by_people
FROM weekly_scratch
WHERE status = 404
GROUP BY request_path
ORDER BY requests DESC, path LIMIT 10;

-- title: Bandwidth per day
SELECT day, coalesce(sum(body_bytes_sent), 0) AS bytes,
  coalesce(sum(IF(kind = 'browser', body_bytes_sent, 0)), 0) AS bytes_to_people
FROM weekly_scratch
GROUP BY day
ORDER BY day;

DROP TABLE weekly_scratch;
