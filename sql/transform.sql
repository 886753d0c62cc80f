-- Requests by kind of device, decided by a Python 3 script. Reads "access". From the project's root.
-- TRANSFORM suits a trial, or a library that only Python has. It pipes every row through another
-- process as text, so a step that runs daily is better as a Java function.

ADD FILE sql/device.py;
-- Otherwise a tab or a newline in a value would shift the script's input.
SET hive.transform.escape.input=true;

SELECT device, count(*) AS requests
FROM (SELECT TRANSFORM (http_user_agent) USING 'python3 device.py' AS device FROM access) devices
GROUP BY device
ORDER BY requests DESC, device;
