"""A game file's program that does nothing but read and answer. The higher first number wins."""
import json
import sys

for line in sys.stdin:
    match = json.loads(line)
    print(json.dumps({"points": [match["a"][0], match["b"][0]]}), flush=True)
