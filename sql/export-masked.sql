-- A TSV export with no whole address, query string, or number in a path.
-- Reads "access", in a format with http_x_forwarded_for. Variable: out, a folder that is REPLACED.
-- "accesslog sql" refuses a folder that holds a log; a cluster does not.

INSERT OVERWRITE DIRECTORY '${out}'
ROW FORMAT DELIMITED FIELDS TERMINATED BY '\t'
SELECT event_time,
  ip_mask(client_ip(remote_addr, http_x_forwarded_for)),
  -- A tab or a newline in a path would break the row.
  regexp_replace(uri_route(request_path), '\\p{Cntrl}', '?'),
  status
FROM access;
