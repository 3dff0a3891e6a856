"""What dialogs know of the vehicle, and the checks that a step can make of it."""

import math
from dataclasses import dataclass
from typing import Literal

Check = Literal['gps', 'battery', 'home', 'ready_to_arm', 'disarmed']


@dataclass(frozen=True)
class Vehicle:
    """Live telemetry. Where there is none, dialogs are given None instead."""

    armed: bool = False
    airborne: bool = False
    mode: str = ''
    battery_fraction: float = math.nan
    battery_v: float = math.nan
    gps_ok: bool = False
    home_valid: bool = False
    ready_to_arm: bool = False
    faults: tuple[str, ...] = ()

    @property
    def battery_percent(self) -> int | None:
        return round(self.battery_fraction * 100) if 0 <= self.battery_fraction <= 1 else None

    def passes(self, check: Check, min_battery_percent: int) -> bool | None:
        """Return None for what the vehicle does not report."""
        percent = self.battery_percent
        return {
            'gps': self.gps_ok,
            'battery': None if percent is None else percent >= min_battery_percent,
            'home': self.home_valid,
            'ready_to_arm': self.ready_to_arm,
            'disarmed': not self.armed,
        }[check]
