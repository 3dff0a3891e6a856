"""Decides which of a step's answers was given, if any.

No list of negations and doubts is ever complete. So an ordinary answer counts only when every word
beside it is known to be harmless. A safety answer leads away from danger, so it counts among any
words, unless they deny, doubt or ask it.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from voice_intent.dialog.datafile import every_word
from voice_intent.dialog.guide import Answer, Step
from voice_intent.dialog.words import (
    Clause,
    Phrasebook,
    Piece,
    Role,
    clause_keys,
    fold,
    key,
    with_roles,
)

# The meaning of a word that the step itself uses. An answer's meaning is its index in the step.
_TOPIC = 'topic'
_UNSURE_MARKS = re.compile(r'\?|\.\.|。。')


@dataclass(frozen=True)
class Match:
    answer: Answer
    # As the guide spells it.
    alias: str


class Matcher:
    def __init__(self, step: Step) -> None:
        self._answers = step.answers
        self._exact: dict[tuple[str, ...], Match] = {}
        entries = with_roles(*Role) + [(word, _TOPIC) for word in _topic_words(step)]
        for index, answer in enumerate(step.answers):
            for alias in every_word(answer.aliases):
                entries.append((alias, index))
                for spelling in (clause_keys(alias), (key(alias),)):
                    self._exact.setdefault(spelling, Match(answer, alias))
        self._phrasebook = Phrasebook(entries)

    def match(self, text: str) -> Match | None:
        unsure = _UNSURE_MARKS.search(fold(text))
        if not unsure and (exact := self._exact.get(clause_keys(text))):
            return exact
        clauses = self._phrasebook.clauses(text)
        if safety := self._safety_answer(clauses):
            return safety
        if unsure or any(clause.asks for clause in clauses):
            return None
        return self._plain_answer([piece for clause in clauses for piece in clause.pieces])

    def _safety_answer(self, clauses: list[Clause]) -> Match | None:
        if any(clause.has(Role.DOUBT) for clause in clauses):
            return None
        for index, answer in enumerate(self._answers):
            stated = [
                piece
                for number, clause in enumerate(clauses)
                if answer.safety and not _retracts(clauses[number + 1 :])
                for piece in _stated_in(clause, index)
            ]
            if stated:
                return self._match(index, stated)
        return None

    def _plain_answer(self, pieces: list[Piece]) -> Match | None:
        # "OK" is an answer in "propellers OK", but a mere noise in "OK, the propellers".
        last_telling = max(
            (at for at, piece in enumerate(pieces) if Role.FILLER not in piece.meanings), default=0
        )
        given = [piece for piece in pieces if Role.FILLER not in piece.meanings and _index(piece)]
        given = given or [piece for piece in pieces[last_telling:] if _index(piece)]
        indices = {index for piece in given for index in _index(piece)}
        if len(indices) != 1:
            return None
        harmless = {Role.FILLER, _TOPIC, *indices}
        if not all(piece.meanings & harmless for piece in pieces):
            return None
        # Beside other words a bare "no" may be the answer, or may deny them.
        if any(Role.NEGATION in piece.meanings for piece in given) and any(
            piece not in given and piece.meanings != {Role.FILLER} for piece in pieces
        ):
            return None
        return self._match(indices.pop(), given)

    def _match(self, index: int, pieces: Iterable[Piece]) -> Match:
        answer, heard = self._answers[index], {piece.key for piece in pieces}
        return Match(answer, next(a for a in every_word(answer.aliases) if key(a) in heard))


def _index(piece: Piece) -> set[int]:
    """Return the index of the answer that a piece gives, in a set, which is empty for none."""
    return {meaning for meaning in piece.meanings if isinstance(meaning, int)}


def _stated_in(clause: Clause, index: int) -> Iterator[Piece]:
    """Yield each alias of an answer that the clause states as a fact."""
    if clause.asks or clause.has(Role.QUESTION):
        return
    for at, piece in enumerate(clause.pieces):
        before, after = Clause(clause.pieces[:at], False), Clause(clause.pieces[at + 1 :], False)
        if index in piece.meanings and not (
            before.has(Role.NEGATION, Role.CONDITION)
            or _only_denies(after)
            or (Role.NEGATION in piece.meanings and len(clause.pieces) > 1)
        ):
            yield piece


def _retracts(later: list[Clause]) -> bool:
    return any(_only_denies(clause) for clause in later)


def _only_denies(clause: Clause) -> bool:
    """Whether the words end in a negation with nothing of their own to deny: "cracks? None"."""
    telling = [piece for piece in clause.pieces if Role.FILLER not in piece.meanings]
    return bool(telling) and Role.NEGATION in telling[-1].meanings


@cache
def _common_phrasebook() -> Phrasebook:
    return Phrasebook(with_roles(*Role))


def _topic_words(step: Step) -> Iterator[str]:
    """Yield the words with which a step says what should be so."""
    for text in (*step.title.values(), *step.say.values()):
        for clause in _common_phrasebook().clauses(text):
            if clause.has(Role.NEGATION):
                continue
            # Chinese has no spaces, so any two or three neighbouring characters may be a word.
            run = ''
            for piece in clause.pieces:
                if piece.meanings - {Role.FILLER} or piece.key.isascii():
                    run = ''
                    if not piece.meanings and len(piece.key) > 2:
                        yield piece.key
                    continue
                for character in piece.key:
                    run += character
                    yield from (run[-length:] for length in (2, 3) if len(run) >= length)
