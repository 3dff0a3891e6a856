"""A straight move within set speeds and acceleration. PX4 does not smooth Offboard setpoints."""

import math

from voice_intent.flight.geometry import ZERO, Ned
from voice_intent.flight.settings import FlightSettings


class Ramp:
    def __init__(self, start: Ned, end: Ned, settings: FlightSettings) -> None:
        self._start = start
        self._length_m = start.distance_to(end)
        self._direction = end.minus(start).times(1 / self._length_m) if self._length_m else ZERO
        self._acceleration = settings.acceleration_m_s2
        self.top_speed_m_s = min(
            settings.speed_m_s,
            settings.vertical_speed_m_s / max(abs(self._direction.down), 1e-9),
            math.sqrt(self._length_m * self._acceleration),
        )
        self._speed_up_s = self.top_speed_m_s / self._acceleration
        self.duration_s = (
            self._length_m / self.top_speed_m_s + self._speed_up_s if self.top_speed_m_s else 0.0
        )

    def at(self, time_s: float) -> tuple[Ned, Ned]:
        """Return the position and the velocity."""
        left_s = max(self.duration_s - time_s, 0.0)
        if left_s <= self._speed_up_s:
            speed = self._acceleration * left_s
            along_m = self._length_m - speed * left_s / 2
        elif time_s < self._speed_up_s:
            speed = self._acceleration * time_s
            along_m = speed * time_s / 2
        else:
            speed = self.top_speed_m_s
            along_m = speed * (time_s - self._speed_up_s / 2)
        return self._start.plus(self._direction.times(along_m)), self._direction.times(speed)
