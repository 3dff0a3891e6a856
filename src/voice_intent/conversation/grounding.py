"""A model cannot invent: its plan is offered only if the operator's words give the same one.

The grammar reads nothing unless it knows every word. Here the words that it lacks are set aside
where they cannot matter, and it reads the rest. That reading is a guess, and so is the model's;
they are made apart, and a plan needs both.
"""

import math
from collections.abc import Sequence
from functools import cache

from voice_intent.conversation.grounding_asides import NoGroundsError
from voice_intent.conversation.grounding_plain import plain_words
from voice_intent.conversation.grounding_words import scan_loosely, to_text
from voice_intent.language.reader import Reader
from voice_intent.language.reading import Kind, Reading
from voice_intent.plan.schema import Action, Goto, Takeoff, Wait

# Enough for a model that rounds a diagonal, or feet, to the centimetre.
_ROUNDING = {'abs_tol': 0.011, 'rel_tol': 0.002}
_WHY_NO_PLAN = {
    Kind.QUESTION: ('incomplete', 'the words lack a direction or an amount'),
    Kind.REFUSED: ('inexpressible', 'the words ask for what no plan can do'),
}


class Grounds:
    """The plans that one utterance supports."""

    def __init__(self, text: str, *, airborne: bool, default_frame: str = 'local_ned') -> None:
        self._airborne = airborne
        self._default_frame = default_frame
        self._plans: list[tuple[Action, ...]] = []
        try:
            readings = self._readings(text)
        except NoGroundsError as objection:
            self._objection = objection
            return
        self._plans = [reading.actions for reading in readings if reading.kind is Kind.FLIGHT]
        why = _WHY_NO_PLAN.get(readings[0].kind, ('not_an_order', 'the words order no flight'))
        self._objection = NoGroundsError(*why)

    @property
    def is_command(self) -> bool:
        return bool(self._plans)

    def support(self, actions: Sequence[Action]) -> tuple[Action, ...]:
        """Return the model's actions with the words' own figures, or raise `NoGroundsError`."""
        if not self._plans:
            raise self._objection
        for plan in self._plans:
            if len(plan) == len(actions) and all(map(same_action, plan, actions)):
                return plan
        said = '; '.join(action.model_dump_json(exclude_none=True) for action in self._plans[0])
        raise NoGroundsError('mismatch', f'the words give {said:.300}')

    def _readings(self, text: str) -> list[Reading]:
        as_said = self._read(text)
        if as_said.kind is not Kind.OTHER:
            return [as_said]
        return [
            self._read(to_text(plain_words(words, airborne=self._airborne)))
            for words in scan_loosely(text, airborne=self._airborne)
        ]

    def _read(self, text: str) -> Reading:
        return _reader().read(text, airborne=self._airborne, default_frame=self._default_frame)


def same_action(first: Action, second: Action) -> bool:
    """Tell whether two actions differ by rounding at most."""
    if isinstance(first, Goto) and isinstance(second, Goto):
        pairs = zip(first.displacement_m, second.displacement_m, strict=True)
        return first.args.frame == second.args.frame and all(_close(*pair) for pair in pairs)
    if isinstance(first, Takeoff) and isinstance(second, Takeoff):
        return _close(first.args.relative_altitude_m, second.args.relative_altitude_m)
    if isinstance(first, Wait) and isinstance(second, Wait):
        return _close(first.args.seconds, second.args.seconds)
    return first == second


def _close(first: float | None, second: float | None) -> bool:
    if first is None or second is None:
        return first is second
    return math.isclose(first, second, **_ROUNDING)


@cache
def _reader() -> Reader:
    return Reader()
