"""Usage: forward.py SOCKET WORD... Stands for a program in a transcript, and has the page run it."""

import json
import os
import socket
import sys

request = {
    "words": sys.argv[2:],
    "folder": os.getcwd(),
    "environment": dict(os.environ),
    "input": sys.stdin.read(),
}
with socket.socket(socket.AF_UNIX) as connection:
    connection.connect(sys.argv[1])
    connection.sendall(json.dumps(request).encode() + b"\n")
    result = json.load(connection.makefile(encoding="utf-8"))

if os.path.sameopenfile(1, 2):
    sys.stdout.write(result["output"])
else:
    sys.stdout.write(result["streams"]["1"])
    sys.stderr.write(result["streams"]["2"])
sys.exit(1 if result["status"] is None else result["status"])
