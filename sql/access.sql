-- The view "access", which the reports read: the good lines of a copy of one file or folder.
-- Variables: log, format. "accesslog sql LOG" gives the same view with no copy; this is for
-- keeping a log in a --warehouse, or for a cluster.

DROP TABLE IF EXISTS access_copy;
CREATE TABLE access_copy
ROW FORMAT SERDE 'io.accesslog.serde.AccessLogSerDe'
WITH SERDEPROPERTIES ('log.format' = '${format}');

LOAD DATA LOCAL INPATH '${log}' INTO TABLE access_copy;

CREATE OR REPLACE VIEW access AS SELECT * FROM access_copy WHERE parse_error IS NULL;
