-- ARRAY and MAP columns straight from a log, and a STRUCT made from them. From the project's root:
--   bin/accesslog sql -f sql/complex-types.sql

CREATE TEMPORARY TABLE ingress (
  request_method STRING, request_path STRING, query_params MAP<STRING, STRING>, upstream_status ARRAY<INT>
)
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
WITH SERDEPROPERTIES ('log.format' = 'ingress_nginx');

LOAD DATA LOCAL INPATH 'samples/ingress_nginx.log' INTO TABLE ingress;

CREATE TEMPORARY TABLE calls STORED AS ORC AS
SELECT named_struct('method', request_method, 'path', request_path) AS request, query_params, upstream_status
FROM ingress;

-- Requests that were retried, and how the first try ended.
SELECT request.method, upstream_status[0] AS first_status, count(*) AS requests
FROM calls
WHERE size(upstream_status) > 1
GROUP BY request.method, upstream_status[0]
ORDER BY requests DESC, first_status;

-- The most used query parameters.
SELECT name, count(*) AS requests
FROM calls LATERAL VIEW explode(query_params) params AS name, value
GROUP BY name
ORDER BY requests DESC, name LIMIT 5;
