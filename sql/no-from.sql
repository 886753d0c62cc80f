-- Functions can be tried with no table:
--   bin/accesslog sql -f sql/no-from.sql

SELECT lower('GET /Index.HTML') AS request;

-- The longest prefix wins.
SELECT prefix_lookup('13881234567', map('138', 'china', '1388', 'beijing', '1399', 'tianjin'), 'unknown') AS area;
