"""Keeps keys out of what is stored and shown, even if a node or an operator lets one slip."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from voice_intent.record.events import Event

REDACTED = '[redacted]'
_SECRET_NAME = re.compile(r'(^|[_-])((api_?)?key|token|secret|password|authorization)$', re.I)
_SECRET_SHAPES = (
    r'(?<![a-z0-9])sk-[\w-]{16,}',
    r'(?<=bearer )[\w.~+/=-]{8,}',
    r'(?<=://)[^/\s@]+(?=@)',
    r'(?:(?<=key=)|(?<=token=))[^&\s]+',
)
# A shorter value is a placeholder, such as "ollama", and could be an ordinary word.
_SHORTEST_SECRET = 8
_DEEPEST = 12


class Redactor:
    def __init__(self, environment: Mapping[str, str]) -> None:
        known = [
            value
            for name, value in environment.items()
            if _SECRET_NAME.search(name) and len(value) >= _SHORTEST_SECRET
        ]
        patterns = [*map(re.escape, sorted(known, key=len, reverse=True)), *_SECRET_SHAPES]
        self._secrets = re.compile('|'.join(patterns), re.I | re.A)

    def clean(self, event: Event) -> Event:
        return replace(event, fields=self._clean(event.fields, _DEEPEST))

    def _clean(self, value: Any, depth: int) -> Any:
        if isinstance(value, str):
            return self._secrets.sub(REDACTED, value)
        if not depth:
            return None
        if isinstance(value, list):
            return [self._clean(item, depth - 1) for item in value]
        if isinstance(value, dict):
            return {
                name: REDACTED if _SECRET_NAME.search(name) else self._clean(item, depth - 1)
                for name, item in value.items()
            }
        return value
