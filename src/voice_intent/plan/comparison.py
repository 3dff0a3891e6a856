"""Tells whether two plans are the same but for rounding."""

from collections.abc import Sequence
from typing import Any

from voice_intent.plan.schema import Action, Goto

# A diagonal, or feet, given to the centimetre. The last digit allows for binary fractions.
ROUNDING = 0.010001


def same_actions(first: Sequence[Action], second: Sequence[Action]) -> bool:
    return len(first) == len(second) and all(map(_same_action, first, second))


def _same_action(first: Action, second: Action) -> bool:
    return first.type == second.type and all(map(_same_value, _values(first), _values(second)))


def _values(action: Action) -> list[Any]:
    if isinstance(action, Goto):
        return [action.args.frame, *action.displacement_m]
    return [value for _, value in action.args]


def _same_value(first: Any, second: Any) -> bool:
    if isinstance(first, float) and isinstance(second, float):
        return abs(first - second) <= ROUNDING
    return bool(first == second)
