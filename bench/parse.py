"""Time from starting `voice-intent parse` until it has answered and ended, beside bare Python."""

import os
import statistics
import subprocess
import sys
import time

from bench.figures import under
from bench.inputs import need_programs

_TEXTS = {'English': 'take off to three metres', 'Mandarin': '起飞到三米'}


def _time_s(*command):
    # With this inherited, the ROS wheels would skip a restart that a user's shell pays for.
    environment = {k: v for k, v in os.environ.items() if k != '_ROS_WHEELS_BOOTSTRAP_COMPLETE'}
    started_s = time.perf_counter()
    done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True)
    return time.perf_counter() - started_s, done.stdout


def measure(inputs):
    need_programs('voice-intent')
    for language, text in _TEXTS.items():
        ours_s, bare_s = [], []
        for _ in range(inputs.count(10)):
            seconds, answer = _time_s('voice-intent', 'parse', text)
            assert b'takeoff' in answer, answer
            ours_s.append(seconds)
            bare_s.append(_time_s(sys.executable, '-c', '')[0])
        name = f'{language}, median of {len(ours_s)}'
        yield under(name, statistics.median(ours_s), 1, 's', baseline=statistics.median(bare_s))
