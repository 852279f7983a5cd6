"""The hill climber of queens.py, as a resident program. It starts once, and runs many trials.

harness sweep --resident mine='python3 resident.py' -n 8 --trials 1000
"""

import json
import random
import sys

from queens import climb

for line in sys.stdin:
    trial = json.loads(line)
    board = trial["start"]
    steps = climb(board, random.Random(trial["seed"]))
    # Without the flush, the answer would wait in a buffer, and the trial would run out of time.
    print(json.dumps({"board": board, "steps": steps}), flush=True)
