"""For transform.sql: reads one user agent a line, and writes its kind of device."""

import sys

for agent in sys.stdin.buffer:
    if not agent.startswith(b"Mozilla/") or b"(compatible;" in agent:
        print("program")
    elif b"Mobile" in agent:
        print("phone")
    else:
        print("desktop")
