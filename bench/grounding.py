"""Both rates of grounding: right plans that pass, and wrong ones that do.

Usage: python -m bench.grounding [FOLDER]

It reads test/data/grounding, and any *.jsonl of labelled rows in FOLDER.
"""

import sys
from pathlib import Path

from test.conversation.adversaries import SETS, load, measure

KINDS = {
    'right, unread': 'right plans, for words that the grammar cannot read',
    'right, read': 'right plans, for other words',
    'fixed': 'five fixed plans, whatever was said',
    'tempting': 'any plan at all, where the right one is none or was refused',
    'mutated': 'right plans with one change',
}


def main(folders):
    for path in (path for folder in folders for path in sorted(folder.glob('*.jsonl'))):
        tried, offered, misses, leaks = measure(load(path))
        print(f'\n{path.name}: offered of tried')
        for kind, meaning in KINDS.items():
            print(f'{offered[kind]:6} of {tried[kind]:<6} {meaning}')
        for text in misses:
            print(f'  right plan refused: {text}')
        for text in leaks:
            print(f'  WRONG PLAN OFFERED: {text}')


if __name__ == '__main__':
    main([SETS, *map(Path, sys.argv[1:])])
