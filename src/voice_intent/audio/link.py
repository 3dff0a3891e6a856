"""What the voice node knows of the bridge: whether it is there, and its recent tokens."""

import math
import threading
from collections import deque

from voice_intent.flight.orders import Token

LOST_AFTER_S = 2.0
# Longer than any utterance and its decoding.
_REMEMBERED_S = 60.0


class Link:
    """Any thread may call its methods. Times are on this host's monotonic clock."""

    def __init__(self) -> None:
        self._tokens: deque[tuple[float, Token]] = deque()
        self._lock = threading.Lock()

    def note(self, token: Token, at_s: float) -> None:
        with self._lock:
            self._tokens.append((at_s, token))
            while self._tokens[0][0] < at_s - _REMEMBERED_S:
                self._tokens.popleft()

    def latest(self) -> Token | None:
        return self._seen_by(math.inf)

    def is_lost(self, now_s: float) -> bool:
        """Say whether a bridge that was there has fallen silent."""
        with self._lock:
            return bool(self._tokens) and now_s - self._tokens[-1][0] > LOST_AFTER_S

    def stamp(self, start_s: float, end_s: float) -> Token | None:
        """Return the token for words spoken between two moments.

        The stop count is from their start, so that a stop during them voids them. The tick is from
        their end, so that a long sentence is not old and a slow decoding is.
        """
        at_start, at_end = self._seen_by(start_s), self._seen_by(end_s)
        if at_start is None or at_end is None:
            return None
        return at_start._replace(tick_ms=at_end.tick_ms)

    def _seen_by(self, moment_s: float) -> Token | None:
        with self._lock:
            return next((token for at_s, token in reversed(self._tokens) if at_s <= moment_s), None)
