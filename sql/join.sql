-- Failed requests with their status in words. Reads "access".
-- SORT BY orders the rows of each reducer; unlike ORDER BY, it does not send all to one.

CREATE TEMPORARY TABLE status_names (status INT, name STRING);
INSERT INTO status_names VALUES
  (401, 'Unauthorized'), (403, 'Forbidden'), (404, 'Not Found'), (500, 'Internal Server Error'), (502, 'Bad Gateway');

SELECT access.status, status_names.name, access.event_time, access.request_path
FROM access JOIN status_names ON access.status = status_names.status
DISTRIBUTE BY status
SORT BY status, event_time;
