-- Spark finds the source however the jar came. SparkSourceIT tests the rest.
--@ spark
SELECT count(*), sum(body_bytes_sent) FROM accesslog.`@logs@/numbered-gzip`;
--> 5000 | 12502500
