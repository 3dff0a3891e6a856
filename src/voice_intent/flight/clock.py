"""The executor has no clock of its own: every call is told the time."""

from typing import NamedTuple


class Now(NamedTuple):
    """Two clocks, which run at the same rate except in a simulation."""

    flight_s: float  # the vehicle's time, for ramps and time-outs
    wall_s: float  # monotonic, for tokens and heartbeats


# A longer gap between two calls is a stall of the bridge's own process.
_LONGEST_STEP_S = 0.25
# However fast a simulation runs, messages cross between processes in real time.
_REAL_TIME_GRACE_S = 2.0


class Clock:
    """Also counts time without the bridge's own stalls, in which news may be waiting unread."""

    def __init__(self) -> None:
        self.told = Now(0.0, 0.0)
        self.awake = Now(0.0, 0.0)

    def advance(self, now: Now) -> None:
        if now != self.told:
            self.awake = Now(
                self.awake.flight_s + _step_s(self.told.flight_s, now.flight_s),
                self.awake.wall_s + _step_s(self.told.wall_s, now.wall_s),
            )
            self.told = now

    def flight_s_since(self, awake: Now) -> float:
        return self.awake.flight_s - awake.flight_s

    def wall_s_since(self, awake: Now) -> float:
        return self.awake.wall_s - awake.wall_s

    def overdue(self, awake: Now, allowed_s: float) -> bool:
        """Say whether something has had its time, by both clocks."""
        return self.awake.flight_s - awake.flight_s > allowed_s and (
            self.awake.wall_s - awake.wall_s > min(allowed_s, _REAL_TIME_GRACE_S)
        )


def _step_s(before_s: float, after_s: float) -> float:
    return min(max(after_s - before_s, 0.0), _LONGEST_STEP_S)
