"""Results go to standard output, and all else to standard error."""

import argparse
import json
import sys
from collections.abc import Mapping


def add_json_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument('--json', action='store_true', help='print one JSON object a line')


def print_result(result: Mapping[str, object], plain: str, *, as_json: bool) -> None:
    print(json.dumps(result, ensure_ascii=False) if as_json else plain, flush=True)


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
