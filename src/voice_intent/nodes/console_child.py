"""Runs the console beside a local simulation."""

import re
import time
from collections.abc import Mapping

from voice_intent.console.pairing import ANNOUNCEMENT
from voice_intent.nodes.local_nodes import LocalNodes


def start_console(
    nodes: LocalNodes, environment: Mapping[str, str] | None = None, /, **parameters: object
) -> str:
    """Start it on a free port of loopback, and return its address with the token."""
    console = nodes.start('console', environment, **{'port': 0, **parameters})
    while not (found := re.search(rf'^{ANNOUNCEMENT}(\S+)\n', nodes.log(console), re.MULTILINE)):
        nodes.raise_if_ended()
        time.sleep(0.05)
    return found[1]
