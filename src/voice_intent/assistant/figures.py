"""Finds figures that a model has no source for."""

import re

from voice_intent.assistant.questions import patterns
from voice_intent.dialog.words import fold

_NUMBER = re.compile(r'\d+(?:\.\d+)?')
_THOUSANDS_MARK = re.compile(r'(?<=\d),(?=\d{3}\b)')
# Names such as "PX4" and "wind_10m" hold no figure.
_NAME = re.compile(r'[A-Za-z_][A-Za-z_\d]*')


def has_unfounded_figure(answer: str, sources: str) -> bool:
    """A figure may be a source's rounded, or in thousands. One in words cannot be checked."""
    if any(pattern.search(fold(answer)) for pattern in patterns('spelt_figures')):
        return True
    known = {
        rounded
        for number in _numbers(sources)
        for value in (number, number / 1000)
        for rounded in (value, round(value, 1), round(value, 0), value // 1, (value + 0.5) // 1)
    }
    return not known.issuperset(_numbers(_NAME.sub(' ', answer)))


def _numbers(text: str) -> list[float]:
    return [float(number) for number in _NUMBER.findall(_THOUSANDS_MARK.sub('', text))]
