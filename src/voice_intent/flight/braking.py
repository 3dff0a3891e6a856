"""Brings the vehicle to rest, from whatever the bridge had it doing."""

from voice_intent.flight import px4
from voice_intent.flight.clock import Now
from voice_intent.flight.commands import StopHere
from voice_intent.flight.envelope import Envelope
from voice_intent.flight.geometry import Ned
from voice_intent.flight.helm import Helm, Waiting
from voice_intent.flight.reasons import AbortedError, reason
from voice_intent.plan.outcome import Reason

# Aiming this far ahead stops a multicopter about as soon as it can stop, without flying back.
_LEAD_S = 0.4
STILL_M_S = 0.3
_OFFBOARD_BRAKING_S = 3.0
_STOP_HERE_EVERY_S = 1.0
_STOP_HERE_ATTEMPTS = 10
# PX4 reports a takeoff as the thrust starts to rise, seconds before the vehicle does.
LIFTED_M = 0.3
# It reports a landing seconds after the vehicle has touched down.
_CONTACT_HEIGHT_M = 0.5
_CONTACT_SINK_M_S = 0.15
_SINKING_M_S = 0.4
_CONTACT_ELSEWHERE_S = 1.0


class Brakes:
    def __init__(self, helm: Helm, envelope: Envelope) -> None:
        self._helm = helm
        self._vehicle = helm.vehicle
        self._envelope = envelope
        self.launch_point: Ned | None = None  # set from before arming until the vehicle has lifted
        self.circling = False  # on the wing, round a centre that has been checked
        self._last_sinking: Now | None = None

    @property
    def needed(self) -> bool:
        """Whether the vehicle is anything but at rest, or about to be."""
        helm, vehicle = self._helm, self._vehicle
        if self.launch_point or helm.authority.awaiting_mode:
            return True
        if not vehicle.under_way:
            return helm.setpoint is not None
        if vehicle.can_hold:
            if vehicle.state.mode != px4.HOLD or helm.setpoint or helm.repositioned:
                return True
        elif (
            helm.authority.owned != px4.OFFBOARD or not helm.setpoint or any(helm.setpoint.velocity)
        ):
            return True
        return not self.circling if vehicle.on_wing else vehicle.moving

    def objection(self) -> Reason | None:
        """Say why stopping would be more dangerous than letting PX4 finish."""
        if self.touched_down():
            return reason('already_down')
        vehicle = self._vehicle
        if vehicle.on_wing and vehicle.airborne and not self.circling:
            return self._envelope.too_low_to_circle(vehicle.position, vehicle.home)
        return None

    def touched_down(self) -> bool:
        vehicle = self._vehicle
        if vehicle.on_surface or self._helm.authority.owned not in (px4.LAND, px4.RETURN):
            return False
        if not vehicle.airborne:
            return True
        if (
            vehicle.extended.landed_state != px4.LANDING
            or vehicle.velocity.down > _CONTACT_SINK_M_S
        ):
            return False
        if abs(vehicle.above_home_m) < _CONTACT_HEIGHT_M:
            return True
        # The ground need not be level with home.
        sank = self._last_sinking
        return sank is not None and self._helm.clock.flight_s_since(sank) > _CONTACT_ELSEWHERE_S

    def watch_descent(self) -> None:
        sink_m_s = self._vehicle.velocity.down
        if self._helm.authority.owned != px4.LAND:
            # A return pauses on its way down.
            self._last_sinking = None
        elif sink_m_s > (_CONTACT_SINK_M_S if self._last_sinking else _SINKING_M_S):
            self._last_sinking = self._helm.clock.awake

    def brake_unless_down(self) -> Waiting[None]:
        """Honour a stop after all, if what looked like ground contact was none."""
        vehicle = self._vehicle
        lower = vehicle.position.down + _CONTACT_HEIGHT_M
        while vehicle.airborne:
            if vehicle.position.down > lower and vehicle.velocity.down > _SINKING_M_S:
                yield from self.brake()
                return
            yield

    def brake_at_once(self) -> None:
        """Do what needs no change of mode, and so no wait for a fresh `state`."""
        helm, vehicle = self._helm, self._vehicle
        if helm.setpoint is not None:
            helm.hold_setpoint(
                self._stopping_point(helm.setpoint.position), helm.setpoint.heading_rad
            )
        in_hold = vehicle.state.mode == px4.HOLD and vehicle.under_way
        if in_hold and not (vehicle.on_wing or self._barely_lifted()):
            helm.send(StopHere())

    def _stopping_point(self, setpoint: Ned) -> Ned:
        vehicle = self._vehicle
        if self.launch_point and self._barely_lifted():
            # Anything above the vehicle would lift it.
            return self.launch_point.at_down(self.launch_point.down + LIFTED_M)
        if not vehicle.has_local_position:
            return setpoint
        return vehicle.position.plus(vehicle.velocity.times(_LEAD_S))

    def _barely_lifted(self) -> bool:
        if self.launch_point is None:
            return False
        return self.launch_point.down - self._vehicle.position.down < LIFTED_M

    def brake(self) -> Waiting[None]:
        helm, vehicle = self._helm, self._vehicle
        self.brake_at_once()
        # A mode that is on its way would undo whatever is asked for before it.
        if helm.authority.awaiting_mode:
            helm.request_state()
        while helm.authority.awaiting_mode:
            yield
        if self.launch_point:
            yield from self._cancel_takeoff()
        if not vehicle.under_way:
            helm.setpoint = None
            return
        if self.objection():
            return
        if helm.setpoint and vehicle.state.mode == px4.OFFBOARD:
            # Offboard brakes in about half the distance that Hold takes.
            yield from helm.up_to(_OFFBOARD_BRAKING_S, self._still)
            yield from self.rest()
        elif vehicle.on_wing:
            yield from self._circle()
        else:
            yield from self.rest()
            if vehicle.state.mode == px4.HOLD:
                yield from self._stop_in_hold()
            else:
                yield from helm.up_to(_OFFBOARD_BRAKING_S, self._still)

    def _still(self) -> bool:
        return self._vehicle.velocity.length < STILL_M_S

    def rest_on_target(self) -> Waiting[None]:
        """End a move by Offboard. Left to itself, Hold would keep the move's last error."""
        helm, setpoint = self._helm, self._helm.setpoint
        if setpoint is not None and self._vehicle.has_global_position:
            yield from helm.change_mode(px4.HOLD)
            yield from helm.reposition(setpoint.position, None, setpoint.heading_rad)
            helm.repositioned = False
        else:
            yield from self.rest()

    def rest(self) -> Waiting[None]:
        """Leave the vehicle to PX4's Hold or, where there is none, on a fixed setpoint."""
        helm, vehicle = self._helm, self._vehicle
        if vehicle.can_hold:
            yield from helm.change_mode(px4.HOLD)
        elif not vehicle.has_local_position:
            helm.setpoint = None
            raise AbortedError(reason('estimate_lost'))
        else:
            yield from helm.enter_offboard(vehicle.heading_rad, attempts=4)

    def _stop_in_hold(self) -> Waiting[None]:
        """Hold can keep an earlier target, and the command to drop it can be lost unnoticed."""
        helm, vehicle = self._helm, self._vehicle
        for _ in range(_STOP_HERE_ATTEMPTS):
            if not vehicle.under_way:
                return
            was_still = self._still()
            helm.send(StopHere())
            yield from helm.up_to(_STOP_HERE_EVERY_S)
            if was_still and self._still():
                break
        helm.repositioned = False
        if vehicle.moving and vehicle.has_local_position:
            raise AbortedError(reason('still_moving'))

    def _circle(self) -> Waiting[None]:
        vehicle = self._vehicle
        if vehicle.has_global_position and vehicle.has_local_position:
            centre = self._envelope.centre_for_circle(vehicle.position, vehicle.home)
            # Nothing shows at once that a wing has taken a new centre, so it is sent twice.
            for _ in range(2):
                yield from self._helm.reposition(centre, None, None)
                yield from self._helm.up_to(_STOP_HERE_EVERY_S / 2)
        else:
            yield from self.rest()
        self.circling, self._helm.repositioned = True, False

    def _cancel_takeoff(self) -> Waiting[None]:
        """Disarm a vehicle that has not lifted. One that has is left for the caller to hold."""
        helm, vehicle = self._helm, self._vehicle
        while self._barely_lifted() or not vehicle.airborne:
            if vehicle.on_wing and vehicle.airborne:
                break
            if vehicle.state.mode == px4.TAKEOFF:
                yield from helm.change_mode(px4.HOLD)
            # Arming or the takeoff may still be on its way.
            while helm.awaiting_ack and vehicle.state.mode != px4.TAKEOFF and not vehicle.airborne:
                yield
            yield from helm.fresh_state()
            if vehicle.state.mode == px4.TAKEOFF:
                continue
            yield from helm.fresh_landed_state()
            if not vehicle.airborne:
                try:
                    yield from helm.disarm()
                except AbortedError:
                    if not vehicle.airborne:
                        raise
                    continue
            elif self._barely_lifted() and vehicle.hovering:
                # PX4 disarms only what it counts as landed.
                yield from helm.change_mode(px4.LAND)
                yield from helm.until(lambda: not vehicle.state.armed, 30.0)
            break
        self.launch_point = None
