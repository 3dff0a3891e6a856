"""Gives the operator one freshness token, and turns it back into each vehicle's own."""

import uuid
from collections import deque
from collections.abc import Mapping

from voice_intent.flight.orders import Token

_KEPT_MS = 60_000


class TokenBook:
    def __init__(self) -> None:
        self._boot_id = uuid.uuid4().hex
        self._issued: deque[tuple[Token, Mapping[str, Token]]] = deque()

    def issue(self, tick_ms: int, of_vehicles: Mapping[str, Token]) -> Token:
        """Return a token that stands for these. Its count rises with any vehicle's."""
        stop_count = 0
        if self._issued:
            last, earlier = self._issued[-1]
            stop_count = last.stop_count + any(
                token[:2] != earlier.get(vehicle, token)[:2]
                for vehicle, token in of_vehicles.items()
            )
        token = Token(self._boot_id, stop_count, tick_ms)
        self._issued.append((token, dict(of_vehicles)))
        while self._issued[0][0].tick_ms < tick_ms - _KEPT_MS:
            self._issued.popleft()
        return token

    def translate(self, token: Token, vehicle: str) -> Token:
        """Return what the vehicle's token was then, or one that its bridge will refuse.

        The count may be from the start of speech and the tick from its end, so each is looked up.
        """
        counted = timed = None
        for ours, theirs in reversed(self._issued):
            if timed is None and ours.tick_ms <= token.tick_ms:
                timed = theirs.get(vehicle)
            if timed and ours[:2] == token[:2]:
                counted = theirs.get(vehicle)
                break
        if counted is None or timed is None:
            return Token(self._boot_id, 0, 0)
        return counted._replace(tick_ms=timed.tick_ms)
