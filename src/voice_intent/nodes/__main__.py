"""Starts the node named by the first argument."""

import sys

from voice_intent.dependencies import launch_node

launch_node(sys.argv.pop(1))
