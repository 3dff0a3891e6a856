"""Walks through a plan from where the vehicle is, and gives its route or refuses the whole."""

from collections.abc import Sequence
from itertools import pairwise

from voice_intent.flight.envelope import ROUNDING_M, Envelope, Leg
from voice_intent.flight.geometry import Ned, body_to_local
from voice_intent.flight.orders import Placement
from voice_intent.flight.reasons import RefusedError, reason, refuse_if
from voice_intent.flight.route import TAKEOFF_START_S, Route, Step, landing_time_s, leg_time_s
from voice_intent.flight.settings import FlightSettings
from voice_intent.flight.vehicle import Vehicle
from voice_intent.plan.context import VehicleClass
from voice_intent.plan.outcome import Reason
from voice_intent.plan.schema import Action, Goto, Hold, Hover, Land, ReturnHome, Takeoff, Wait

# A hovering vehicle is never exactly where it was sent, and a plan up to a limit must still fly.
_HOVER_SLACK_M = 0.3
# A fixed wing climbs out straight ahead, this many metres for each metre of height.
_CLIMB_OUT_RUN = 3.0
# Older releases raise a lower takeoff to MIS_TAKEOFF_ALT.
_FIRST_WITH_LOW_TAKEOFF = (1, 15)
# A return by moves stays this far under the ceiling, to leave room for overshoot.
_HEADROOM_M = 1.0


class Planner:
    """Used once. Its fields are the vehicle as it will be after the actions walked so far."""

    def __init__(
        self, vehicle: Vehicle, envelope: Envelope, settings: FlightSettings, start: Placement
    ) -> None:
        self._vehicle = vehicle
        self._envelope = envelope
        self._settings = settings
        self._position, self._heading_rad = start
        self._home = vehicle.home
        self._under_way = vehicle.under_way
        self._slack_m = _HOVER_SLACK_M if vehicle.under_way else ROUNDING_M
        self._notes: dict[str, Reason] = {}
        self._arms = False
        self._longest_leg_m = 0.0

    def route(self, actions: Sequence[Action]) -> Route:
        steps = tuple(self._step(action) for action in actions)
        notes = tuple(self._notes.values())
        return Route(steps, self._heading_rad, notes, self._arms, self._longest_leg_m)

    def _step(self, action: Action) -> Step:
        match action:
            case Takeoff():
                return self._takeoff(action)
            case Goto():
                return self._goto(action)
            case Hover() | Hold():
                return self._hold(action)
            case Wait():
                return Step(action, duration_s=action.args.seconds)
            case Land():
                return self._land(action)
            case ReturnHome():
                return self._return(action)

    def _note(self, note: Reason | None) -> None:
        if note is not None:
            self._notes.setdefault(note.code, note)

    def _takeoff(self, action: Takeoff) -> Step:
        height_m = action.args.relative_altitude_m or self._settings.takeoff_height_m
        refuse_if(
            self._cannot_take_off()
            or self._already_airborne()
            or self._without_estimate()
            or self._unsafe_takeoff(height_m)
            or self._envelope.start_outside_box(self._position)
        )
        self._set_off()
        run_m = _CLIMB_OUT_RUN * min(height_m, self._settings.ceiling_m) * self._vehicle.on_wing
        target = self._position.plus(body_to_local(run_m, 0.0, -height_m, self._heading_rad))
        return Step(action, (target,), TAKEOFF_START_S + self._fly_to(target))

    def _cannot_take_off(self) -> Reason | None:
        if self._vehicle.on_surface:
            return reason('cannot_fly')
        if self._vehicle.on_wing and not (
            self._under_way or self._settings.allow_fixed_wing_takeoff
        ):
            return reason('wing_takeoff_disabled')
        return None

    def _already_airborne(self) -> Reason | None:
        return reason('already_airborne') if self._under_way else None

    def _unsafe_takeoff(self, height_m: float) -> Reason | None:
        vehicle, floor_m = self._vehicle, self._settings.floor_m
        if height_m < floor_m:
            return reason('below_floor', limit_m=floor_m, excess_m=floor_m - height_m)
        if not vehicle.can_hold:
            return vehicle.parameters.against_offboard(can_hold=False)
        least_m = vehicle.parameters.default_takeoff_m
        if vehicle.version and vehicle.version < _FIRST_WITH_LOW_TAKEOFF and height_m < least_m:
            return reason('takeoff_would_be_raised', limit_m=least_m)
        return vehicle.parameters.against_automatic_modes() if vehicle.hovering else None

    def _without_estimate(self) -> Reason | None:
        vehicle = self._vehicle
        if not vehicle.has_local_position:
            return reason('no_position')
        if not vehicle.has_global_position and (vehicle.can_hold or not vehicle.hovering):
            return reason('no_global_position')
        if vehicle.estimator.accelerometer_error or (
            vehicle.can_hold and vehicle.estimator.gps_glitch
        ):
            return reason('estimate_unhealthy')
        return None

    def _set_off(self) -> None:
        self._arms = self._under_way = True
        self._home = self._position
        self._slack_m = ROUNDING_M

    def _goto(self, action: Goto) -> Step:
        refuse_if(self._without_estimate() or self._meaningless_move(action))
        if self._vehicle.on_surface and not self._under_way:
            self._set_off()
        refuse_if(self._still_on_ground() or self._unsafe_move())
        move = Ned(*action.displacement_m)
        refuse_if(self._leg_too_long(move.length))
        self._longest_leg_m = max(self._longest_leg_m, move.length)
        if action.args.frame == 'body_ned':
            move = body_to_local(*move, self._heading_rad)
        target = self._position.plus(move)
        return Step(action, (target,), self._fly_to(target))

    def _meaningless_move(self, action: Goto) -> Reason | None:
        forward, right, down = action.displacement_m
        if self._vehicle.on_surface and down:
            return reason('cannot_fly')
        if self._vehicle.on_wing and action.args.frame == 'body_ned' and (forward or right):
            return reason('no_heading_on_wing')
        return None

    def _still_on_ground(self) -> Reason | None:
        return None if self._under_way else reason('not_airborne')

    def _unsafe_move(self) -> Reason | None:
        """Say why neither Offboard nor a reposition will do, or note why it is the latter."""
        vehicle = self._vehicle
        if not vehicle.hovering:
            return None
        against = vehicle.parameters.against_offboard(can_hold=vehicle.can_hold)
        if against is None or not vehicle.can_hold:
            return against
        if vehicle.parameters.read:
            offboard_loss = against.code == 'offboard_loss_unsafe'
            name = 'COM_OBL_RC_ACT' if offboard_loss else 'COM_RC_OVERRIDE'
            self._note(reason('by_reposition', parameter=name))
        else:
            self._note(reason('by_reposition_for_now'))
        return vehicle.parameters.against_automatic_modes()

    def _leg_too_long(self, length_m: float) -> Reason | None:
        limit_m = self._settings.max_leg_m
        if length_m > limit_m + ROUNDING_M:
            return reason('leg_too_long', limit_m=limit_m, excess_m=length_m - limit_m)
        return None

    def _fly_to(self, target: Ned) -> float:
        """Check a leg, go to its end, and return how long it takes."""
        refuse_if(self._envelope.breach(Leg(self._position, target, self._home, self._slack_m)))
        if self._vehicle.on_wing:
            refuse_if(self._envelope.too_low_to_circle(target, self._home))
            self._note_circling()
        return self._go_along([target])

    def _go_along(self, targets: list[Ned]) -> float:
        legs = pairwise([self._position, *targets])
        self._position = targets[-1]
        return sum(leg_time_s(*leg, self._settings, on_wing=self._vehicle.on_wing) for leg in legs)

    def _note_circling(self) -> None:
        self._note(reason('circles', radius_m=self._vehicle.parameters.circle_radius_m))

    def _hold(self, action: Hover | Hold) -> Step:
        vehicle = self._vehicle
        if vehicle.vehicle_class is VehicleClass.BOAT:
            self._note(reason('boat_may_drift'))
        if not self._under_way:
            self._note(None if vehicle.on_surface else reason('on_the_ground'))
        elif vehicle.on_wing:
            refuse_if(self._envelope.too_low_to_circle(self._position, self._home))
            self._note_circling()
            centre = self._envelope.centre_for_circle(self._position, self._home)
            if shift_m := centre.distance_to(self._position):
                self._note(reason('circle_moved', distance_m=shift_m))
            self._note(self._envelope.circle_breach(centre, self._home))
            self._position = centre
            return Step(action, (centre,))
        elif not vehicle.can_hold:
            refuse_if(
                self._without_estimate() or vehicle.parameters.against_offboard(can_hold=False)
            )
        return Step(action)

    def _land(self, action: Land) -> Step:
        if self._vehicle.on_surface:
            raise RefusedError(reason('cannot_land'))
        if not self._under_way:
            if not self._arms and not self._vehicle.under_way:
                self._note(reason('on_the_ground'))
            return Step(action)
        if self._vehicle.vehicle_class is VehicleClass.FIXED_WING:
            if not self._settings.allow_fixed_wing_landing:
                raise RefusedError(reason('wing_landing_disabled'))
            self._note(reason('spirals_down'))
        elif self._vehicle.on_wing:
            self._note(reason('hovers_first'))
        duration_s = self._come_down()
        return Step(action, (self._position,), duration_s, lands=True)

    def _come_down(self) -> float:
        height_m = self._home.down - self._position.down
        self._position = self._position.at_down(self._home.down)
        self._under_way = False
        return landing_time_s(height_m)

    def _return(self, action: ReturnHome) -> Step:
        vehicle = self._vehicle
        if vehicle.on_surface and not self._under_way:
            raise RefusedError(reason('home_is_here'))
        refuse_if(self._still_on_ground() or self._without_home())
        if not vehicle.has_local_position:
            raise RefusedError(reason('no_position'))
        if not vehicle.can_hold:
            refuse_if(self._without_estimate() or self._unsafe_move())
        lands = not (vehicle.on_surface or vehicle.vehicle_class is VehicleClass.FIXED_WING)
        corners = self._envelope.way_home(self._position, self._home)
        if corners is None:
            self._note(reason('return_crosses_fence'))
        px4_top = self._top_of_px4_return()
        by_moves = bool(corners) or px4_top is None or not self._px4_return_fits(px4_top, lands)
        top = px4_top if px4_top and not by_moves else self._top_of_own_return(px4_top)
        self._note_return(self._home.down - top.down, by_moves=by_moves, lands=lands)

        climb = [top] if top != self._position and not vehicle.on_wing else []
        targets = [*climb, *(point.at_down(top.down) for point in [*(corners or []), self._home])]
        duration_s = self._go_along(targets)
        if lands:
            duration_s += self._come_down()
            targets.append(self._position)
        elif vehicle.on_surface and not by_moves:
            # PX4 counts a rover that is home as landed, and disarms it.
            self._under_way = False
        return Step(action, tuple(targets), duration_s, by_moves, lands)

    def _without_home(self) -> Reason | None:
        return None if self._vehicle.has_home else reason('no_home')

    def _top_of_px4_return(self) -> Ned | None:
        """Return where PX4 would climb to before it turns for home, if that is known."""
        vehicle = self._vehicle
        if vehicle.on_surface:
            return self._position
        height_m = vehicle.parameters.return_height_m(
            self._position.level_distance_to(self._home), hovering=vehicle.hovering
        )
        if height_m is None or not vehicle.can_hold:
            return None
        return self._position.at_down(min(self._position.down, self._home.down - height_m))

    def _px4_return_fits(self, top: Ned, lands: bool) -> bool:
        parameters = self._vehicle.parameters
        return not (
            self._envelope.above_ceiling(Leg(self._position, top, self._home))
            or (parameters.return_may_follow_mission and self._envelope.fenced)
            or (lands and parameters.return_land_delay_s < 0)
        )

    def _top_of_own_return(self, px4_top: Ned | None) -> Ned:
        """Go as high as PX4 would to clear obstacles, as far as the ceiling allows."""
        if px4_top is None:
            return self._position
        highest_down = self._home.down - self._settings.ceiling_m + _HEADROOM_M
        return self._position.at_down(min(self._position.down, max(px4_top.down, highest_down)))

    def _note_return(self, height_m: float, *, by_moves: bool, lands: bool) -> None:
        vehicle = self._vehicle
        if vehicle.on_surface:
            self._note(reason('drives_round_fence') if by_moves else None)
        elif by_moves:
            self._note(reason('return_by_moves', height_m=height_m))
        else:
            self._note(reason('return_height', height_m=height_m))
        if not by_moves and vehicle.parameters.return_may_follow_mission:
            self._note(reason('return_may_follow_mission'))
        radius_m = vehicle.parameters.circle_radius_m
        if vehicle.on_wing and not lands:
            self._note(reason('circles_home', radius_m=radius_m))
        elif vehicle.on_wing and by_moves:
            self._note(reason('lands_near_home', radius_m=radius_m))
