-- Requests by the country of the real client behind any proxies.
-- Reads "access", in a format with http_x_forwarded_for. Variable: mmdb (an absolute path or URI).

SELECT country, count(*) AS requests, count(DISTINCT client) AS clients
FROM (
  SELECT client, ip_lookup(client, '${mmdb}', 'country.iso_code') AS country
  FROM (SELECT client_ip(remote_addr, http_x_forwarded_for) AS client FROM access) clients
) located
GROUP BY country
ORDER BY requests DESC, country;
