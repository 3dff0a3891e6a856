"""A plan as it will be flown: a step for each action, with its targets in the local frame."""

from dataclasses import dataclass

from voice_intent.flight.geometry import Ned
from voice_intent.flight.ramp import Ramp
from voice_intent.flight.settings import FlightSettings
from voice_intent.plan.outcome import Reason
from voice_intent.plan.schema import Action

# Slow guesses, for time-outs and for the battery.
_WING_SPEED_M_S = 10.0
_WING_CLIMB_M_S = 1.0
_LANDING_M_S = 0.7
_SETTLING_S = 2.0
TAKEOFF_START_S = 5.0
_TOUCHDOWN_S = 5.0


@dataclass(frozen=True)
class Step:
    action: Action
    targets: tuple[Ned, ...] = ()
    duration_s: float = 0.0
    by_moves: bool = False  # a return that is not left to PX4
    lands: bool = False


@dataclass(frozen=True)
class Route:
    steps: tuple[Step, ...] = ()
    heading_rad: float = 0.0
    notes: tuple[Reason, ...] = ()
    arms: bool = False
    longest_leg_m: float = 0.0

    @property
    def path(self) -> tuple[Ned, ...]:
        return tuple(target for step in self.steps for target in step.targets)

    @property
    def duration_s(self) -> float:
        return sum(step.duration_s for step in self.steps)


def leg_time_s(start: Ned, end: Ned, settings: FlightSettings, *, on_wing: bool) -> float:
    if on_wing:
        climb_m = abs(end.down - start.down)
        return start.level_distance_to(end) / _WING_SPEED_M_S + climb_m / _WING_CLIMB_M_S
    return Ramp(start, end, settings).duration_s + _SETTLING_S


def landing_time_s(height_m: float) -> float:
    return max(height_m, 0.0) / _LANDING_M_S + _TOUCHDOWN_S
