"""Runs of real PX4 and real MAVROS."""

import json
from pathlib import Path

DATA_DIR = Path(__file__).parents[1] / 'data/px4'
MAVROS_GRAPH = json.loads((DATA_DIR / 'mavros_graph.json').read_text())
