"""The share of a core that the voice node takes while nobody speaks, with a vehicle connected.

The baseline is the capture process alone, which only reads the microphone and converts its rate.

python -m bench.idle_listening [--input NAME]
"""

import argparse
import os
import time
from pathlib import Path

from voice_intent.nodes.client import Client
from voice_intent.nodes.local_nodes import LocalNodes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('--input', default='default', help="part of a microphone's name")
    parser.add_argument('--seconds', type=float, default=20)
    args = parser.parse_args()

    with LocalNodes() as nodes:
        voice = nodes.start(
            'voice', input=args.input, engine='whisper', speech_engine='espeak', client_id='idle'
        )
        nodes.start('sim')
        nodes.start('bridge')
        with Client(nodes.namespace, domain_id=nodes.domain_id, timeout_s=90) as client:
            while 'idle' not in client.status.client_ids:
                nodes.raise_if_ended()
                time.sleep(0.2)
            processes = {'voice node': voice.pid, 'capture': _child_of(voice.pid)}
            before_s = {name: _cpu_s(pid) for name, pid in processes.items()}
            time.sleep(args.seconds)
            used_s = {name: _cpu_s(pid) - before_s[name] for name, pid in processes.items()}
    for name, seconds in {**used_s, 'together': sum(used_s.values())}.items():
        print(f'{name}: {100 * seconds / args.seconds:.1f}% of a core')
    print(f'load {os.getloadavg()[0]:.1f}')


def _cpu_s(pid: int) -> float:
    from_state_on = Path(f'/proc/{pid}/stat').read_text().rpartition(')')[2].split()
    return sum(map(int, from_state_on[11:13])) / os.sysconf('SC_CLK_TCK')


def _child_of(pid: int) -> int:
    return int(''.join(path.read_text() for path in Path(f'/proc/{pid}').glob('task/*/children')))


if __name__ == '__main__':
    main()
