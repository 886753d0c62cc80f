#!/usr/bin/env bash
# Chains several commands over one warehouse: load a log, find its last day, report on that day.
# Usage: sql/chain.sh LOG FORMAT
set -euo pipefail
home=$(dirname "$0")/..
warehouse=$(mktemp -d)
trap 'rm -rf "$warehouse"' EXIT

sql() { "$home/bin/accesslog" sql --warehouse "$warehouse" "$@"; }

sql -f "$home/sql/access.sql" --hivevar "log=$1" --hivevar "format=$2"

day=$(sql -e 'SELECT max(event_date) FROM access')
echo "Statuses on $day"

sql --hivevar "day=$day" -e "
  SELECT status, count(*) FROM access WHERE event_date = '\${day}' GROUP BY status ORDER BY status"
