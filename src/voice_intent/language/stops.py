"""Tell a stop from talk that only holds a stop word, whatever else is in the sentence.

A stop word's value says how much may stand beside it:
- `urgent` (快停): anything.
- `firm` ("abort"): unknown words after it.
- `plain` (停) and `object` (停止, which may name what to stop): known words only.
- `soft` ("wait"): nothing but padding and remarks, and never in a partial transcript.
"""

from voice_intent.language.tokens import ACTIONS, PADDING, REMARK_PARTS, Token

_TRANSPARENT = PADDING | {'vehicle', 'first', 'modal'}
_COMMANDING = ACTIONS | {'length', 'number'}
_BESIDE_SOFT = _TRANSPARENT | REMARK_PARTS | {'stop', 'pause', 'correct', 'retract'}
_NO_ORDER_BEFORE = frozenset({'unknown', 'topic', 'article', 'to', 'at', 'by', 'degree'})
_NO_ORDER_AFTER = frozenset(
    {'unknown', 'ask', 'done', 'report', 'condition', 'to', 'at', 'article', 'after_last'}
)
_EDGE = Token('pause', 'end', '')


def find_stop(tokens: list[Token], *, partial: bool = False) -> int | None:
    """Return the index of the last token that orders a stop now, or None."""
    if not any(token.tag == 'stop' for token in tokens):
        return None
    words = [(index, token) for index, token in enumerate(tokens) if token.tag not in _TRANSPARENT]
    soft_counts = not partial and all(token.tag in _BESIDE_SOFT for token in tokens)
    polite = any(token.tag in ('please', 'modal') for token in tokens)
    asked = _asked_later([token for _, token in words])
    found = None
    talked_about = conditional = commanded = False
    before = _EDGE
    for position, (index, token) in enumerate(words):
        after = words[position + 1][1] if position + 1 < len(words) else _EDGE
        if token.tag == 'stop':
            if after.tag == 'ask' and after.value == 'mark' and (polite or after.text == '?'):
                after = _EDGE
            if token.value == 'soft':
                ordered = soft_counts
            elif before.tag == 'not' or before.value == 'quote':
                ordered = False
            elif token.value == 'urgent' or (before.tag == 'stop' and before.value != 'soft'):
                ordered = found is not None or after.tag not in ('ask', 'done')
            else:
                # "Forward five metres and stop" ends a move; it does not brake now.
                planned = commanded and before.tag in ('and', 'then', 'after_last')
                ordered = (
                    not (talked_about or conditional or planned)
                    and before.tag not in _NO_ORDER_BEFORE
                    and _may_follow(token, after, asked[position])
                )
            if ordered:
                found = index
        elif token.tag == 'pause':
            talked_about = before.value == 'quote'
            conditional = conditional and token.value != 'end'
        talked_about |= token.value == 'quote' or (token.tag == 'ask' and token.value != 'mark')
        talked_about &= token.value != 'mark'
        conditional |= token.tag == 'condition'
        commanded |= token.tag in _COMMANDING
        before = token
    return found


def _may_follow(stop: Token, after: Token, asked: bool) -> bool:
    if after.tag == 'unknown' and stop.value == 'firm':
        return not asked
    return after.tag not in _NO_ORDER_AFTER and not (after.tag == 'is' and after.value == 'verb')


def _asked_later(words: list[Token]) -> list[bool]:
    """Tell for each word whether the rest of its clause asks something."""
    asked = [False] * len(words)
    for index in range(len(words) - 2, -1, -1):
        tag = words[index + 1].tag
        asked[index] = tag == 'ask' or (tag != 'pause' and asked[index + 1])
    return asked
