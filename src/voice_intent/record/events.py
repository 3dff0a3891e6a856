"""One line of a flight record, which is also one message on the `events` topic."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

VERSION = 1
# The `node` of the lines that the recorder itself adds.
RECORDER = 'recorder'
MAX_LINE_BYTES = 256 * 1024
# A sender's time that differs from ours by more is from a clock that is not set like ours.
_SAME_CLOCK_S = 2.0
_YEAR_3000_UNIX_S = 32_503_680_000


class NewerVersionError(ValueError):
    """The line is in a format that this release does not know."""


@dataclass(frozen=True)
class Event:
    unix_s: float
    node: str
    kind: str
    trace_id: str = ''
    fields: Mapping[str, Any] = field(default_factory=dict)

    def text(self, name: str) -> str:
        """Return a field that should be text, or '' if it is not."""
        value = self.fields.get(name)
        return value if isinstance(value, str) else ''

    def number(self, name: str) -> float | None:
        return as_number(self.fields.get(name))

    def received(self, now_unix_s: float) -> 'Event':
        """Put the event on this host's clock, so that those of all hosts fall in order."""
        if abs(self.unix_s - now_unix_s) <= _SAME_CLOCK_S:
            return self
        return replace(self, unix_s=now_unix_s, fields={**self.fields, 'sent_unix_s': self.unix_s})

    def to_line(self) -> bytes:
        head = {'version': VERSION, 'unix_s': round(self.unix_s, 4), 'node': self.node}
        line = {**head, 'kind': self.kind, 'trace_id': self.trace_id, **self.fields}
        text = json.dumps(line, ensure_ascii=False, separators=(',', ':'))
        return text.encode(errors='replace') + b'\n'


def parse_event(line: str | bytes) -> Event:
    """Read one event, or raise `ValueError`. A figure that is not finite becomes None."""
    if len(line) > MAX_LINE_BYTES:
        raise ValueError('too long for an event')
    try:
        fields = json.loads(line, parse_constant=lambda _: None, parse_float=_finite)
    except RecursionError:
        raise ValueError('too deep for an event') from None
    if not isinstance(fields, dict):
        raise ValueError('not an event')
    version = fields.pop('version', None)
    unix_s = as_number(fields.pop('unix_s', None))
    node, kind, trace_id = (fields.pop(name, '') for name in ('node', 'kind', 'trace_id'))
    if isinstance(version, int) and version > VERSION and kind:
        raise NewerVersionError(version)
    are_words = all(isinstance(value, str) for value in (node, kind, trace_id))
    is_dated = unix_s is not None and 0 <= unix_s < _YEAR_3000_UNIX_S
    if not (version == VERSION and kind and are_words and is_dated):
        raise ValueError('not an event')
    return Event(unix_s or 0.0, node, kind, trace_id, fields)


def as_number(value: object) -> float | None:
    """Return a JSON value as a figure, or None if it is not one that could have been measured."""
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e12:
        return float(value)
    return None


def measured(value: float, digits: int = 2) -> float | None:
    """Round a figure for JSON, which has no NaN."""
    return round(value, digits) + 0.0 if math.isfinite(value) else None


def _finite(digits: str) -> float | None:
    return value if math.isfinite(value := float(digits)) else None
