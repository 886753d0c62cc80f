-- Traffic and errors by hour, then the top pages, referring sites and networks. Reads "access".

SELECT substr(CAST(event_time AS STRING), 1, 13) AS hour_utc,
  count(*) AS requests,
  sum(body_bytes_sent) AS bytes,
  round(100 * avg(IF(status BETWEEN 400 AND 499, 1, 0)), 1) AS percent_4xx,
  round(100 * avg(IF(status >= 500, 1, 0)), 1) AS percent_5xx
FROM access
GROUP BY substr(CAST(event_time AS STRING), 1, 13)
ORDER BY hour_utc;

SELECT request_path, count(*) AS requests
FROM access
WHERE status < 400 AND request_path NOT RLIKE '\\.(css|js|png|jpe?g|gif|svg|ico|woff2?)$'
GROUP BY request_path
ORDER BY requests DESC, request_path LIMIT 10;

SELECT parse_url(http_referer, 'HOST') AS site, count(*) AS requests
FROM access
WHERE http_referer IS NOT NULL
GROUP BY parse_url(http_referer, 'HOST')
ORDER BY requests DESC, site LIMIT 10;

SELECT ip_prefix(remote_addr) AS network, count(*) AS requests, count(DISTINCT remote_addr) AS addresses
FROM access
GROUP BY ip_prefix(remote_addr)
ORDER BY requests DESC, network LIMIT 10;
