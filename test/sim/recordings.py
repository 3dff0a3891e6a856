"""Runs of real PX4 and real MAVROS."""

import json
from pathlib import Path

DATA_DIR = Path(__file__).parents[1] / 'data/px4'
MAVROS_GRAPH = json.loads((DATA_DIR / 'mavros_graph.json').read_text())
PARAMETERS = json.loads((DATA_DIR / 'parameters.json').read_text())['airframes']
RUNS = [json.loads(line) for line in (DATA_DIR / 'runs.jsonl').read_text().splitlines()]
