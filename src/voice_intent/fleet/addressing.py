"""Decides which vehicles an utterance is for. It never guesses."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from voice_intent.errors import InputError
from voice_intent.language.normalise import detect_language, normalise
from voice_intent.language.reader import Reader
from voice_intent.language.reading import Kind
from voice_intent.language.replies import say

_MARKS = ' ,.:;!-，。：；！、'
# A call sign is a whole word: "alpha" is not the start of "alphabet", nor "unit 1" of "unit 12".
_NO_WORD_AFTER = r'(?:(?<![a-z0-9])|(?![a-z0-9]))'


@dataclass(frozen=True)
class Addressed:
    # Empty if the operator must be asked.
    vehicles: tuple[str, ...]
    # Without the call sign.
    text: str
    # No vehicle was named, so a plan in these words must be confirmed.
    assumed: bool = False


class Addressing:
    def __init__(self, call_signs: Mapping[str, Sequence[str]]) -> None:
        self._reader = Reader()
        self._everyone = tuple(call_signs)
        self._vehicles: dict[str, str] = {}
        for vehicle, signs in call_signs.items():
            for sign in map(normalise, signs):
                if not sign or self._vehicles.setdefault(sign, vehicle) != vehicle:
                    raise InputError(f'vehicles: the call sign "{sign}" must name one vehicle')
        longest_first = '|'.join(map(re.escape, sorted(self._vehicles, key=len, reverse=True)))
        self._opening = re.compile(f'({longest_first}){_NO_WORD_AFTER}(.*)')
        self._closing = re.compile(f'(.*?){_NO_WORD_AFTER}({longest_first})')

    def route(self, text: str, asker: str | None) -> Addressed:
        """`asker` is the vehicle whose question this operator heard last, if it is still open."""
        words = normalise(text).lstrip(_MARKS)
        if opening := self._opening.fullmatch(words):
            rest = opening[2].lstrip(_MARKS)
            # "Alpha and bravo, stop" must leave neither moving.
            if self._reader.is_stop(rest) and any(sign in rest for sign in self._vehicles):
                return self._stop_for_all(rest)
            return Addressed((self._vehicles[opening[1]],), rest)
        closing = self._closing.fullmatch(words.rstrip(_MARKS))
        if closing and self._reader.is_stop(closing[1]):
            return Addressed((self._vehicles[closing[2]],), closing[1].strip(_MARKS))
        # A stop after a call sign that was misheard is a bare stop.
        if self._reader.is_stop(words):
            return self._stop_for_all(words)
        if asker:
            kind = self._reader.read(words, airborne=True).kind
            return Addressed((asker,), text, assumed=kind is not Kind.CONFIRM)
        return Addressed((), text)

    def _stop_for_all(self, words: str) -> Addressed:
        # Words after a bare stop name no vehicle, so they are not passed on.
        return Addressed(self._everyone, say('fleet.stop', detect_language(words)))
