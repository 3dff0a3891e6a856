"""What the PX4 parameters that decide safety mean. The bridge reads them and writes none."""

import math
from collections.abc import Mapping

from voice_intent.flight.reasons import reason
from voice_intent.plan.outcome import Reason

NAMES = (
    'COM_RC_OVERRIDE',
    'COM_OBL_RC_ACT',
    'COM_OF_LOSS_T',
    'COM_LOW_BAT_ACT',
    'RTL_RETURN_ALT',
    'RTL_CONE_ANG',
    'RTL_MIN_DIST',
    'RTL_TYPE',
    'RTL_LAND_DELAY',
    'NAV_ACC_RAD',
    'NAV_LOITER_RAD',
    'MIS_TAKEOFF_ALT',
)

_STICKS_IN_AUTO = 1
_STICKS_IN_OFFBOARD = 2
_ON_LOSS_LAND = 4
_ON_LOSS_HOLD = 5


class Px4Parameters:
    def __init__(self, values: Mapping[str, float]) -> None:
        self._values = values = {name: v for name, v in values.items() if math.isfinite(v)}
        self.read = 'COM_RC_OVERRIDE' in values and 'COM_OBL_RC_ACT' in values
        self.offboard_timeout_s = values.get('COM_OF_LOSS_T', 1.0)
        self.circle_radius_m = abs(values.get('NAV_LOITER_RAD', 80.0))
        self.acceptance_radius_m = values.get('NAV_ACC_RAD', 2.0)
        self.default_takeoff_m = values.get('MIS_TAKEOFF_ALT', 2.5)
        self.return_may_follow_mission = values.get('RTL_TYPE', 0) != 0
        # Negative: a return never lands.
        self.return_land_delay_s = values.get('RTL_LAND_DELAY', 0.0)

    def against_offboard(self, *, can_hold: bool) -> Reason | None:
        """Say why Offboard could take the vehicle from the pilot, or drop it."""
        if not self.read:
            return reason('parameters_unread')
        if not int(self._values['COM_RC_OVERRIDE']) & _STICKS_IN_OFFBOARD:
            return reason('sticks_ignored_in_offboard')
        safe_actions = (_ON_LOSS_HOLD,) if can_hold else (_ON_LOSS_HOLD, _ON_LOSS_LAND)
        if self._values['COM_OBL_RC_ACT'] not in safe_actions:
            return reason('offboard_loss_unsafe')
        return None

    def against_automatic_modes(self) -> Reason | None:
        """Say why the sticks would not take over a takeoff or a reposition. By default they do."""
        if int(self._values.get('COM_RC_OVERRIDE', _STICKS_IN_AUTO)) & _STICKS_IN_AUTO:
            return None
        return reason('sticks_ignored')

    def against_low_battery(self) -> Reason | None:
        return reason('no_battery_failsafe') if self._values.get('COM_LOW_BAT_ACT') == 0 else None

    def return_height_m(self, distance_m: float, *, hovering: bool) -> float | None:
        """Return the height above home to which a return from this far away climbs."""
        full_m = self._values.get('RTL_RETURN_ALT')
        cone_deg = self._values.get('RTL_CONE_ANG', 45.0)
        if full_m is None or not hovering or cone_deg <= 0:
            return full_m
        if distance_m <= self.acceptance_radius_m:
            return min(2 * distance_m, full_m)
        if distance_m <= self._values.get('RTL_MIN_DIST', 10.0):
            cone_m = distance_m / math.tan(math.radians(min(cone_deg, 89.0)))
            return min(max(cone_m, 2 * self.acceptance_radius_m), full_m)
        return full_m
