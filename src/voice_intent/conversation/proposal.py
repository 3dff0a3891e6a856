"""What the operator seems to want, and whether to ask before doing it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from voice_intent.conversation.settings import IntentSettings
from voice_intent.flight.orders import FLY_PLAN, TAKE_CONTROL
from voice_intent.plan.schema import Action, Goto

# A hearing with less confidence than this is confirmed before it is flown.
SURE_CONFIDENCE = 0.8


@dataclass(frozen=True)
class Proposal:
    language: str
    actions: tuple[Action, ...] = ()
    request: str = FLY_PLAN
    # From the model, repaired, heard unclearly, a correction, or said after a stop.
    doubtful: bool = False

    def needs_confirming(self, settings: IntentSettings, *, arms: bool) -> bool:
        if self.doubtful or arms or self.request == TAKE_CONTROL:
            return True
        if only_stays(self.actions):
            return False
        return settings.confirm == 'always' or any(
            math.hypot(*action.displacement_m) > settings.long_leg_m
            for action in self.actions
            if isinstance(action, Goto)
        )


def only_stays(actions: Iterable[Action]) -> bool:
    return _only(actions, {'hover', 'hold', 'wait'})


def only_makes_safe(actions: Iterable[Action]) -> bool:
    """Say whether these are the commands that nothing may keep waiting."""
    return _only(actions, {'hover', 'hold', 'wait', 'land', 'return_home'})


def _only(actions: Iterable[Action], allowed: set[str]) -> bool:
    types = {action.type for action in actions}
    return bool(types - {'wait'}) and types <= allowed
