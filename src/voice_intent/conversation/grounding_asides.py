"""Which words around a command may be set aside, because they cannot change what it orders.

Anything is refused unless it shows itself to be a statement, a reason or a name. The things that
can be asked of a drone have no end, so a list of them could never be the only guard.
"""

from collections.abc import Sequence

from voice_intent.conversation.grounding_words import Word, to_text
from voice_intent.language.tokens import ACTIONS, PADDING

_CHANGES_THE_COMMAND = frozenset(
    {'after_next', 'after_last', 'before_last', 'sooner', 'or', 'modal'}
    | {'correct', 'retract', 'instead', 'stop', 'request'}
)
_STATES = frozenset({'is', 'degree', 'remark'})


class NoGroundsError(Exception):
    """The words support no plan, or not this one. The message is for the log."""

    def __init__(self, reply_name: str, detail: str, words: Sequence[Word] = ()) -> None:
        super().__init__(f'"{to_text(list(words)):.80}" {detail}' if words else detail)
        # An entry of the replies group `llm`.
        self.reply_name = reply_name


def check_aside(words: list[Word], *, after_command: bool, is_reason: bool = False) -> None:
    """Raise unless `words` may be left out. A reason need not be a whole statement."""
    _check_words(words, strictly=after_command)
    if _orders_a_move(words) and (after_command or not _has(words, 'report', 'done')):
        raise NoGroundsError('mismatch', 'may be part of the command', words)
    if _has(words, 'wish', 'please'):
        raise NoGroundsError('inexpressible', 'asks for something more', words)
    said = _said(words)
    if not said:
        return
    opening = words[: words.index(said[0]) + 1]
    is_reason = is_reason or _has(opening, 'reason')
    if said[0].tag in ('ask', 'not') and not (is_reason or _states(said[:1])):
        raise NoGroundsError('not_an_order', 'asks or forbids', words)
    praises = _has(opening[-2:], 'praise') and not _has(said[:2], 'determiner')
    if _has(words, 'task') and not (praises or _describes(words)):
        raise NoGroundsError('inexpressible', 'names what a plan cannot hold', words)
    is_name = all('name' in word.marks for word in said)
    if not (is_reason or praises or is_name or _is_statement(words, opening)):
        raise NoGroundsError('inexpressible', 'may ask for something more', words)


def check_appeal(words: list[Word]) -> None:
    """Raise unless `words` are the speaker's own lead-in to a request."""
    _check_words(words, strictly=True)
    said = _said(words)
    if not _has(said[:1], 'speaker') or _has(said[1:], 'report', 'inflected', 'task'):
        raise NoGroundsError('not_an_order', 'may report a request', words)


def ends_statement(words: list[Word]) -> bool:
    """Tell whether a statement is over, though no comma says so: "it's windy land now"."""
    is_adjective = _has(words[-2:-1], 'determiner')
    closes = _has(words[-1:], 'praise', 'closer', 'quality', 'remark')
    return closes and not is_adjective and (_states(words) or _has(words[:-1], 'praise', 'topic'))


def _check_words(words: list[Word], *, strictly: bool) -> None:
    """Before a command, a remark may hold a negation or a bare number. Strictly, it may not."""
    for word in words:
        if word.tag in _CHANGES_THE_COMMAND or 'unmeant' in word.marks or word.value == 'quote':
            raise NoGroundsError('not_an_order', 'supposes, quotes or takes back', [word])
        negates = word.tag == 'not' and not word.marks & {'reason', 'statement'}
        if strictly and (negates or 'doubt' in word.marks):
            raise NoGroundsError('not_an_order', 'may take the command back', [word])
        is_figure = word.tag in ('length', 'time') or (word.tag == 'number' and strictly)
        if is_figure or word.tag in ACTIONS | {'turn'}:
            raise NoGroundsError('mismatch', 'may be part of the command', [word])


def _has(words: list[Word], *kinds: str) -> bool:
    """Tell whether any word has one of these tags or marks."""
    return any(word.tag in kinds or word.marks.intersection(kinds) for word in words)


def _said(words: list[Word]) -> list[Word]:
    return [word for word in words if word.tag not in PADDING | {'vehicle'}]


def _orders_a_move(words: list[Word]) -> bool:
    return _has(words, 'motion') or (_has(words, 'move', 'toward') and _has(words, 'direction'))


def _states(words: list[Word]) -> bool:
    return _has(words, 'statement') or _describes(words)


def _describes(words: list[Word]) -> bool:
    """Tell "the photos are great" from "I fancy a photo" and "we do a flip"."""
    return any(word.tag in _STATES and 'pronoun' not in word.marks for word in words)


def _is_statement(words: list[Word], opening: list[Word]) -> bool:
    said = _said(words)
    if not said[0].text.isascii():
        return _states(words) or _has([said[-1], words[-1]], 'closer')
    # An English order begins with its verb, so "check that it is on" is no statement.
    if _states(opening):
        return True
    if _has(said[1:2], 'determiner') and not _has(said[:1], 'determiner', 'inflected'):
        return False
    if _states(said[1:2]) and (said[1].value == 'verb' or said[1].tag != 'is'):
        return True
    if _has(said[:1], 'determiner', 'not_verb', 'name'):
        return _states(words) or _has(said[2:], 'inflected', 'report')
    is_subject = _has(said[:1], 'inflected', 'report', 'topic', 'quality', 'speaker')
    rest = words[len(opening) :]
    return is_subject and (_states(rest) or _has(rest, 'inflected', 'praise', 'closer', 'quality'))
