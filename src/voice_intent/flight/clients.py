"""Which clients could send a stop, and which one of them holds command."""

import math
from typing import NamedTuple

from voice_intent.flight.clock import Clock
from voice_intent.flight.reasons import reason
from voice_intent.plan.outcome import Reason


class _Beat(NamedTuple):
    wall_s: float
    yields: bool


class Clients:
    def __init__(self, timeout_s: float, clock: Clock) -> None:
        self._timeout_s = timeout_s
        self._clock = clock
        self._beats: dict[str, _Beat] = {}
        self.commander = ''
        # The last commander, whose silence is timed even once it has lost command.
        self.responsible = ''

    def beat(self, client_id: str, token_age_s: float, *, yields: bool) -> None:
        if not client_id or token_age_s > self._timeout_s:
            return
        if client_id not in self._beats:
            self._beats = {
                known: beat
                for known, beat in self._beats.items()
                if known == self.responsible or self.is_beating(known)
            }
        self._beats[client_id] = _Beat(self._clock.told.wall_s, yields)

    def silence_s(self, client_id: str) -> float:
        beat = self._beats.get(client_id)
        return self._clock.told.wall_s - beat.wall_s if beat else math.inf

    def is_beating(self, client_id: str) -> bool:
        return self.silence_s(client_id) <= self._timeout_s

    @property
    def beating(self) -> tuple[str, ...]:
        return tuple(filter(self.is_beating, self._beats))

    def without_stop_path(self, client_id: str) -> Reason | None:
        return None if self.is_beating(client_id) else reason('no_stop_path')

    def commanded_by_another(self, client_id: str) -> Reason | None:
        commander = self.commander
        if commander == client_id or not self.is_beating(commander):
            return None
        return None if self._beats[commander].yields else reason('not_commander', client=commander)

    def give_command(self, client_id: str) -> None:
        self.commander = self.responsible = client_id

    def drop_silent_commander(self) -> None:
        if self.commander and not self.is_beating(self.commander):
            self.commander = ''

    def release(self) -> None:
        self.commander = self.responsible = ''
