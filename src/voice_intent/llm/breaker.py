"""Remembers that a provider is down, so that the next turn does not wait for it."""

import time
from collections.abc import Callable

from voice_intent.llm.service import LlmError

FIRST_PAUSE_S = 30.0
LONGEST_PAUSE_S = 120.0


class Breaker:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._cause: LlmError | None = None
        self._closes_at = 0.0
        self._pause_s = FIRST_PAUSE_S

    def check(self) -> None:
        """Raise the last failure again while the pause lasts."""
        left_s = self._closes_at - self._clock()
        if self._cause and left_s > 0:
            raise LlmError(f'{self._cause} (next try in {left_s:.0f} s)', self._cause.fault)

    def trip(self, cause: LlmError, asked_pause_s: float | None = None) -> None:
        """Pause for as long as the server asked, or else for twice as long as the last time."""
        if self._clock() < self._closes_at:
            return
        pause_s = self._pause_s if asked_pause_s is None else min(asked_pause_s, LONGEST_PAUSE_S)
        self._cause, self._closes_at = cause, self._clock() + pause_s
        self._pause_s = min(2 * self._pause_s, LONGEST_PAUSE_S)

    def reset(self) -> None:
        self._cause, self._closes_at, self._pause_s = None, 0.0, FIRST_PAUSE_S
