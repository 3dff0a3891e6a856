"""When to take the next step, so that running fast causes no fault that real time would not."""

from enum import Enum, auto

from voice_intent.sim.body import clamp

_LONGEST_WAIT_S = 3.0


class Pace(Enum):
    FAST = auto()
    REAL_TIME = auto()  # nothing is happening, so the operator's pauses cost no extra battery
    WAITING = auto()  # another process has fallen behind


class Pacer:
    """Spends the time gained by running fast on waiting for others, and is never slower than life.

    A process that stalls therefore misses no more simulated time than it would in real time.
    """

    def __init__(self, speed: float, step_s: float, wall_s: float) -> None:
        self._fast_step_s = step_s / speed
        self._real_step_s = max(step_s, self._fast_step_s)
        self._stepped_at_s = self._due_in_real_time_s = wall_s

    def next_step_at_s(self, pace: Pace) -> float:
        """Return the time, on the wall clock, of the next step."""
        if pace is Pace.WAITING:
            return self._due_in_real_time_s
        return self._stepped_at_s + (self._fast_step_s if pace is Pace.FAST else self._real_step_s)

    def record_step(self, pace: Pace, wall_s: float) -> None:
        """Note that a step was taken. Lateness of more than a step is never made up in a burst."""
        self._stepped_at_s = max(self.next_step_at_s(pace), wall_s - self._fast_step_s)
        self._due_in_real_time_s = clamp(
            self._due_in_real_time_s + self._real_step_s,
            self._stepped_at_s + self._real_step_s,
            self._stepped_at_s + _LONGEST_WAIT_S,
        )
