"""Flies each kind of step, and ends it on telemetry or on its time-out."""

from collections.abc import Callable

from voice_intent.flight import px4
from voice_intent.flight.braking import LIFTED_M, STILL_M_S, Brakes
from voice_intent.flight.commands import Setpoint, TakeOff
from voice_intent.flight.geometry import ZERO, Ned, off_leg_m
from voice_intent.flight.helm import Helm, Waiting
from voice_intent.flight.ramp import Ramp
from voice_intent.flight.reasons import AbortedError, reason
from voice_intent.flight.route import Step, leg_time_s
from voice_intent.flight.settings import FlightSettings
from voice_intent.plan.outcome import Outcome
from voice_intent.plan.schema import Goto, Hold, Hover, Land, ReturnHome, Takeoff, Wait

# Distance, speed, and how long to wait for them before settling for less. A real estimate
# wanders, so the first may never be met.
_ARRIVALS = ((0.1, 0.15, 3.0), (0.25, STILL_M_S, 10.0))
_LOOSEST_ARRIVAL_M = 1.0
_WING_HEIGHTS_M = (3.0, 10.0)
OFF_COURSE_M = 3.0
_OFF_COURSE_INDOORS_M = 1.0
_OFF_COURSE_ON_SURFACE_M = 6.0
# The setpoint waits for a vehicle that is held back, which would otherwise race to catch up.
_LEASH_M = 2.0
_LIFT_OFF_S = 15.0
_LAUNCH_ON_WING_S = 60.0
_LAP_S = 60.0
_LANDING_PROGRESS_M = 0.5
_LANDING_PROGRESS_S = 30.0
_AUTO_DISARM_S = 5.0
_HOME_M = 5.0


def time_out_s(expected_s: float) -> float:
    return 1.5 * expected_s + 15.0


class Manoeuvres:
    def __init__(self, helm: Helm, brakes: Brakes, settings: FlightSettings) -> None:
        self._helm = helm
        self._vehicle = helm.vehicle
        self._brakes = brakes
        self._settings = settings

    def fly(self, step: Step, heading_rad: float) -> Waiting[None]:
        match step.action:
            case Takeoff():
                yield from self._take_off(step.targets[0], heading_rad)
            case Goto():
                yield from self._move(step.targets[0], heading_rad)
            case Hover() | Hold():
                yield from self._hold()
            case Wait():
                end_s = self._helm.clock.told.flight_s + step.action.args.seconds
                yield from self._hold()
                while self._helm.clock.told.flight_s < end_s:
                    yield
            case Land():
                yield from self.land()
            case ReturnHome() if step.by_moves:
                for target in step.targets[:-1] if step.lands else step.targets:
                    yield from self._move(target, heading_rad)
                if step.lands:
                    yield from self.land()
            case ReturnHome():
                yield from self._return_by_px4(step)

    def _hold(self) -> Waiting[None]:
        """Rest where the last move ended. Any other motion was braked before the first step."""
        if self._vehicle.under_way and not self._brakes.circling:
            yield from self._brakes.rest_on_target()

    def _prepare_to_arm(self) -> Waiting[None]:
        """Start from Hold. In Takeoff mode, arming alone lifts off."""
        yield from self._helm.fresh_state()
        self._helm.authority.start_from_present_mode()
        yield from self._helm.change_mode(px4.HOLD)

    def _take_off(self, target: Ned, heading_rad: float) -> Waiting[None]:
        helm, vehicle = self._helm, self._vehicle
        ground = self._brakes.launch_point = vehicle.position
        if not vehicle.can_hold:
            yield from self._take_off_by_offboard(ground, target, heading_rad)
            return
        yield from self._prepare_to_arm()
        yield from helm.arm()
        yield from helm.clear_to_send()
        if vehicle.airborne:
            raise AbortedError(reason('already_airborne'))
        helm.authority.expect(px4.TAKEOFF)
        helm.send_awaited(TakeOff(vehicle.amsl_m(target)))
        yield from self._lift_off(ground, target)
        if vehicle.on_wing:
            yield from self._await(lambda: vehicle.state.mode == px4.HOLD, self._leg_s(target))
            # PX4 circles wherever the climb ended, which is not where the circle was checked.
            yield from self._move(target, heading_rad)
            return
        guard = self._course_guard(ground, target)
        yield from self._await(lambda: vehicle.state.mode == px4.HOLD, self._leg_s(target), guard)
        yield from self._finish_climb(target, guard)
        # PX4 picks the spot to climb above, so only the height is ours to measure closely.
        height_m = ground.down - target.down
        yield from self._arrive(lambda: abs(vehicle.position.down - target.down), height_m, guard)

    def _lift_off(self, ground: Ned, target: Ned) -> Waiting[None]:
        helm, vehicle = self._helm, self._vehicle
        rise_m = min(LIFTED_M, (ground.down - target.down) / 2)

        def lifted() -> bool:
            return vehicle.airborne and ground.down - vehicle.position.down > rise_m

        allowed_s = _LAUNCH_ON_WING_S if vehicle.on_wing else _LIFT_OFF_S
        yield from helm.until(lambda: lifted() or helm.refused, allowed_s)
        if not lifted():
            raise AbortedError(reason('takeoff_refused') if helm.refused else reason('no_lift_off'))
        self._brakes.launch_point = None

    def _finish_climb(self, target: Ned, guard: Callable[[], None]) -> Waiting[None]:
        """PX4 changes to Hold just short of the height. Well short of it, someone else did."""
        vehicle = self._vehicle

        def near() -> bool:
            guard()
            return vehicle.position.down - target.down < _LOOSEST_ARRIVAL_M

        if not (yield from self._helm.until(near, 5.0)):
            raise AbortedError(reason('taken_over', mode=px4.HOLD), Outcome.TAKEN_OVER)

    def _take_off_by_offboard(self, ground: Ned, target: Ned, heading_rad: float) -> Waiting[None]:
        helm = self._helm
        yield from helm.fresh_state()
        helm.authority.start_from_present_mode()
        helm.hold_setpoint(ground.at_down(ground.down + LIFTED_M), heading_rad)
        yield from helm.enter_offboard(heading_rad)
        yield from helm.arm()
        # The motors take seconds to spin up, and a ramp would be far ahead by then.
        helm.hold_setpoint(
            ground.at_down(max(target.down, ground.down - 2 * LIFTED_M)), heading_rad
        )
        yield from self._lift_off(ground, target)
        yield from self._move(target, heading_rad)

    def _move(self, target: Ned, heading_rad: float) -> Waiting[None]:
        vehicle = self._vehicle
        self._brakes.circling = False
        if vehicle.on_wing:
            yield from self._move_on_wing(target)
        elif vehicle.on_surface:
            yield from self._drive(target)
        elif self._offboard_is_safe():
            yield from self._move_by_offboard(target, heading_rad)
        else:
            yield from self._move_by_reposition(target, heading_rad)
        self._helm.repositioned = False

    def _offboard_is_safe(self) -> bool:
        vehicle = self._vehicle
        return vehicle.parameters.against_offboard(can_hold=vehicle.can_hold) is None

    def _move_by_offboard(self, target: Ned, heading_rad: float) -> Waiting[None]:
        helm, vehicle, clock = self._helm, self._vehicle, self._helm.clock
        yield from helm.enter_offboard(heading_rad)
        start = helm.setpoint.position if helm.setpoint else vehicle.position
        ramp = Ramp(start, target, self._settings)
        guard = self._course_guard(start, target)
        leash_m = _LEASH_M + ramp.top_speed_m_s / 2
        ramp_s, stepped_at = 0.0, clock.awake

        def ramp_ended() -> bool:
            nonlocal ramp_s, stepped_at
            step_s, stepped_at = clock.flight_s_since(stepped_at), clock.awake
            position, velocity = ramp.at(ramp_s + step_s)
            if position.distance_to(vehicle.position) < leash_m:
                ramp_s += step_s
            else:
                position, velocity = ramp.at(ramp_s)[0], ZERO
            helm.setpoint = Setpoint(position, velocity, heading_rad)
            return ramp_s >= ramp.duration_s

        yield from self._await(ramp_ended, ramp.duration_s, guard)
        length_m = start.distance_to(target)
        yield from self._arrive(lambda: vehicle.position.distance_to(target), length_m, guard)

    def _move_by_reposition(self, target: Ned, heading_rad: float) -> Waiting[None]:
        vehicle = self._vehicle
        start = vehicle.position
        guard = self._course_guard(start, target)
        yield from self._helm.reposition(target, self._settings.speed_m_s, heading_rad)

        def distance_m() -> float:
            return vehicle.position.distance_to(target)

        yield from self._await(
            lambda: distance_m() < _LOOSEST_ARRIVAL_M, self._leg_s(target), guard
        )
        yield from self._arrive(distance_m, start.distance_to(target), guard)

    def _arrive(
        self, distance_m: Callable[[], float], length_m: float, guard: Callable[[], None]
    ) -> Waiting[None]:
        def within(limit_m: float, speed_m_s: float) -> Callable[[], bool]:
            def arrived() -> bool:
                guard()
                return distance_m() < limit_m and self._vehicle.velocity.length < speed_m_s

            return arrived

        for limit_m, speed_m_s, patience_s in _ARRIVALS:
            if (yield from self._helm.up_to(patience_s, within(limit_m, speed_m_s))):
                return
        # A short move must not count as flown when the vehicle has not moved.
        loosest_m = min(_LOOSEST_ARRIVAL_M, max(length_m / 2, _ARRIVALS[-1][0]))
        if not (yield from self._helm.until(within(loosest_m, 2 * STILL_M_S), 5.0)):
            raise AbortedError(reason('timed_out'))

    def _move_on_wing(self, target: Ned) -> Waiting[None]:
        vehicle = self._vehicle
        reach_m = 1.25 * vehicle.parameters.circle_radius_m
        close_m, loose_m = _WING_HEIGHTS_M

        def on_circle(height_m: float) -> bool:
            if not vehicle.on_wing:
                raise AbortedError(reason('form_changed'))
            offset = target.minus(vehicle.position)
            return offset.level_length < reach_m and abs(offset.down) < height_m

        yield from self._helm.reposition(target, None, None)
        yield from self._await(lambda: on_circle(loose_m), self._leg_s(target) + _LAP_S)
        yield from self._helm.up_to(20.0, lambda: on_circle(close_m))
        self._brakes.circling = True

    def _drive(self, target: Ned) -> Waiting[None]:
        vehicle = self._vehicle
        if not vehicle.state.armed:
            yield from self._prepare_to_arm()
            yield from self._helm.arm()
        start = vehicle.position
        guard = self._course_guard(start, target)
        yield from self._helm.reposition(target, self._settings.speed_m_s, None)
        # A rover stops as soon as it is within PX4's acceptance radius.
        reach_m = min(
            vehicle.parameters.acceptance_radius_m + 0.5,
            max(start.level_distance_to(target) / 2, _ARRIVALS[-1][0]),
        )
        yield from self._await(
            lambda: self._stopped_near(target, reach_m), self._leg_s(target), guard
        )

    def _stopped_near(self, target: Ned, reach_m: float) -> bool:
        vehicle = self._vehicle
        return (
            vehicle.position.level_distance_to(target) < reach_m
            and vehicle.velocity.level_length < STILL_M_S
        )

    def land(self) -> Waiting[None]:
        if self._vehicle.airborne:
            yield from self._helm.change_mode(px4.LAND)
        yield from self._come_down()

    def _come_down(self) -> Waiting[None]:
        """Wait while the vehicle sinks, since the ground may be far below home."""
        helm, vehicle = self._helm, self._vehicle
        self._brakes.circling = False
        while vehicle.airborne:
            lower = vehicle.position.down + _LANDING_PROGRESS_M

            def progressed(lower: float = lower) -> bool:
                return not vehicle.airborne or vehicle.position.down > lower

            made_progress = yield from helm.until(progressed, _LANDING_PROGRESS_S)
            if not made_progress and vehicle.has_local_position:
                raise AbortedError(reason('timed_out'))
        if vehicle.state.armed and not (
            yield from helm.until(lambda: not vehicle.state.armed, _AUTO_DISARM_S)
        ):
            yield from helm.disarm()

    def _return_by_px4(self, step: Step) -> Waiting[None]:
        helm, vehicle = self._helm, self._vehicle
        home = step.targets[-1]
        self._brakes.circling = False
        yield from helm.change_mode(px4.RETURN)
        expected_s = step.duration_s + max(vehicle.parameters.return_land_delay_s, 0.0) + _LAP_S
        reach_m = max(_HOME_M, 2 * vehicle.parameters.acceptance_radius_m)
        if vehicle.on_surface:
            yield from self._await(
                lambda: not vehicle.state.armed or self._stopped_near(home, reach_m), expected_s
            )
            if not (yield from helm.until(lambda: not vehicle.state.armed, _AUTO_DISARM_S)):
                yield from self._brakes.rest()
        elif step.lands:
            yield from self._await(
                lambda: (
                    vehicle.extended.landed_state in (px4.LANDING, px4.ON_GROUND)
                    and (not vehicle.airborne or vehicle.velocity.down > STILL_M_S)
                ),
                expected_s,
            )
            yield from self._come_down()
        else:
            reach_m = 1.25 * vehicle.parameters.circle_radius_m
            yield from self._await(
                lambda: (
                    (
                        vehicle.position.level_distance_to(home) < reach_m
                        and (abs(vehicle.position.down - home.down) < _WING_HEIGHTS_M[1])
                    )
                    or not vehicle.airborne
                ),
                expected_s,
            )
            self._brakes.circling = vehicle.airborne
        # PX4 prefers a rally point or a mission's landing, of which the bridge knows nothing.
        distance_m = vehicle.position.level_distance_to(home)
        if distance_m > reach_m:
            raise AbortedError(reason('ended_away_from_home', distance_m=distance_m))

    def _leg_s(self, target: Ned) -> float:
        vehicle = self._vehicle
        return leg_time_s(vehicle.position, target, self._settings, on_wing=vehicle.on_wing)

    def _await(
        self,
        condition: Callable[[], bool],
        expected_s: float,
        guard: Callable[[], None] | None = None,
    ) -> Waiting[None]:
        def done() -> bool:
            if guard:
                guard()
            return condition()

        if not (yield from self._helm.until(done, time_out_s(expected_s))):
            raise AbortedError(reason('timed_out'))

    def _course_guard(self, start: Ned, end: Ned) -> Callable[[], None]:
        """Make a check that the vehicle keeps to the leg that was held to the envelope."""
        vehicle = self._vehicle
        on_surface = vehicle.on_surface
        limit_m = _OFF_COURSE_INDOORS_M if self._settings.indoor else OFF_COURSE_M

        def guard() -> None:
            if vehicle.on_wing:
                raise AbortedError(reason('form_changed'))
            position = vehicle.position.at_down(start.down) if on_surface else vehicle.position
            off_m = off_leg_m(position, start, end)
            if off_m > (_OFF_COURSE_ON_SURFACE_M if on_surface else limit_m):
                raise AbortedError(reason('off_course', distance_m=off_m))

        return guard
