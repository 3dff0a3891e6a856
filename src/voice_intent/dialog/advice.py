"""The fixed rule for all advice that we did not write: it never defeats a safety check."""

import re
from functools import cache

from voice_intent.dialog.words import fold, pattern

_SENTENCE_END = re.compile(r'[.!?;。]+(?!\d)')


@cache
def _forbidden_defeat() -> re.Pattern[str]:
    forbids, defeats, always = (
        pattern('unsafe_advice', name).pattern for name in ('forbids', 'defeats', 'always')
    )
    return re.compile(f'(?:{forbids})(?:{defeats}|{always})(?:(?: or |或者?)(?:{defeats}))*')


def is_unsafe(advice: str) -> bool:
    for sentence in _SENTENCE_END.split(fold(advice)):
        advised = _forbidden_defeat().sub(' ', sentence)
        if pattern('unsafe_advice', 'always').search(advised) or (
            pattern('unsafe_advice', 'defeats').search(advised)
            and pattern('unsafe_advice', 'protections').search(advised)
        ):
            return True
    return False
