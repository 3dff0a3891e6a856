"""Runs the command line as a user does, in a process of its own."""

import json
import os
import subprocess
import sys

COMMAND = [sys.executable, '-m', 'voice_intent.cli']


def voice_intent(*arguments, environment=None):
    result = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        env={**os.environ, **(environment or {})},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=280,
    )
    print(result.stderr)
    assert 'Traceback' not in result.stderr
    return result


def json_lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]
