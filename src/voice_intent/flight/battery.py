"""The charge that is left, and how fast it goes."""

from collections import deque

from voice_intent.flight.telemetry import Battery

# The voltage sags as the motors take load, which looks like a steep drain.
_SAG_S = 30.0
_WINDOW_S = 60.0


class Charge:
    def __init__(self) -> None:
        self._packs: dict[str, Battery] = {}
        self._armed_at_s: float | None = None
        self._history: deque[tuple[float, float]] = deque()
        self.weakest: Battery | None = None
        self.measured_drain_per_s = 0.0

    def record(self, pack: Battery, time_s: float, *, armed: bool) -> None:
        if pack.fraction >= 0:
            self._packs[pack.location] = pack
        else:
            self._packs.pop(pack.location, None)
        self.weakest = min(self._packs.values(), default=None)
        if not armed or self.weakest is None:
            self._armed_at_s = None
            self._history.clear()
            self.measured_drain_per_s = 0.0
        elif self._armed_at_s is None:
            self._armed_at_s = time_s
        elif time_s - self._armed_at_s > _SAG_S:
            self._measure(time_s, self.weakest.fraction)

    def _measure(self, time_s: float, fraction: float) -> None:
        self._history.append((time_s, fraction))
        while time_s - self._history[0][0] > _WINDOW_S:
            then_s, then_fraction = self._history.popleft()
            self.measured_drain_per_s = (then_fraction - fraction) / (time_s - then_s)
