"""Lays out the scores of `eval` for a terminal."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from voice_intent.cli.scoring import VERDICTS

_COLUMNS: dict[str, str] = {
    'rows': 'rows',
    **{str(verdict): verdict for verdict in VERDICTS},
    'false_stops': 'false stops',
    'p50_ms': 'p50 ms',
    'p95_ms': 'p95 ms',
}


def score_lines(scores: Mapping[str, Any]) -> Iterator[str]:
    """Give the failures first, so that the table stays on the screen."""
    for failure in scores['failures']:
        verdict = 'false stop' if failure['verdict'] == 'exact' else failure['verdict']
        name = '' if failure['id'] is None else f'{failure["id"]!r} '
        yield f'{verdict}: {name}{failure["text"]!r}'
        yield f'    expected {_describe(failure["expected_actions"]) or failure["expect"]}'
        answer = f'{failure["kind"]}: {failure["reply"]}'
        yield f'    got      {_describe(failure["actions"]) or answer}'
    if scores['failures']:
        yield ''
    yield ''.join(title.rjust(_width(title)) for title in _COLUMNS.values())
    groups = {'all': scores}
    groups |= {f'expect {name}': score for name, score in scores['by_expect'].items()}
    groups |= {f'tag {name!r}': score for name, score in scores['by_tag'].items()}
    for name, score in groups.items():
        cells = (f'{score[key]:>{_width(title)}g}' for key, title in _COLUMNS.items())
        yield f'{"".join(cells)}  {score["exact"] / score["rows"]:6.1%}  {name}'


def _width(title: str) -> int:
    return max(len(title), 6) + 2


def _describe(actions: Sequence[Mapping[str, Any]]) -> str:
    return ', '.join(
        ' '.join([action['type'], *(f'{name}={value}' for name, value in action['args'].items())])
        for action in actions
    )
