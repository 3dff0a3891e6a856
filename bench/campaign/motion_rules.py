"""Rules about where the vehicle really goes: the envelope, stopping, and rest."""

import math

from bench.campaign.rig import STEP_S
from bench.campaign.scene import Hands, Rule, ViolationError
from voice_intent.flight import commands
from voice_intent.plan.outcome import Outcome
from voice_intent.sim.mavlink import Mode

_BRAKING_S = 8.0
_GAINS_FOR_S = 0.75
_TURNING_ON_WING_S = 45.0


class InsideLimits(Rule):
    """The bridge never takes the vehicle past a limit, or further past one than others left it."""

    def __init__(self, scene):
        super().__init__(scene)
        self._excused_m = [0.0, 0.0]
        self._excused_until_s = 0.0

    def excuse(self):
        scene = self.scene
        seconds = _TURNING_ON_WING_S if scene.on_wing else _BRAKING_S
        self._excused_until_s = scene.now_s + seconds

    def on_fault(self, fault, mode_before):
        self.excuse()

    def on_glance(self):
        scene, body = self.scene, self.scene.body
        if not scene.in_control or scene.now_s < scene.gusty_until_s or not scene.commander.armed:
            self.excuse()
        unsure_m = scene.blur_m + scene.estimate_error_m()
        level_m = scene.site.beyond_limits_m(body.position_m, scene.home_m)
        for index, (name, beyond_m, overshoot_m) in enumerate((
            ('a level limit', level_m, self._overshoot_m()),
            ('the ceiling', body.up_m - scene.settings.ceiling_m, 2 if scene.on_wing else 0.6),
        )):  # fmt: skip
            if scene.now_s < self._excused_until_s:
                self._excused_m[index] = max(self._excused_m[index], beyond_m)
            elif beyond_m > self._excused_m[index] + overshoot_m + unsure_m:
                raise ViolationError('envelope', f'the vehicle is {beyond_m:.1f} m past {name}')

    def _overshoot_m(self):
        """Return how far PX4's own controllers stray from a path that is inside."""
        scene = self.scene
        if scene.on_wing or (scene.px4.airframe.has_wing and scene.site.has_room_for_a_wing):
            return 2 * scene.px4.airframe.turn_radius_m
        if scene.on_surface:
            return 2 * scene.px4.airframe.turn_radius_m
        return 0.3 + 0.35 * scene.settings.speed_m_s


class Stopping(Rule):
    """A stop ends the plan at once, and the vehicle does what is safe from where it is."""

    def __init__(self, scene):
        super().__init__(scene)
        self._watch = None
        self._stopped_order = None
        self._speeds_m_s = self._gains_m_s2 = 0.0, 0.0  # level and vertical

    def on_step(self):
        body = self.scene.body
        speeds_m_s = abs(body.velocity_m_s), abs(body.climb_m_s)
        self._gains_m_s2 = [
            max(now - before, 0) / STEP_S
            for now, before in zip(speeds_m_s, self._speeds_m_s, strict=True)
        ]
        self._speeds_m_s = speeds_m_s

    def on_stop(self):
        scene, body = self.scene, self.scene.body
        self._stopped_order = scene.order
        scene.disturb()
        pauses_mission = scene.hands is Hands.MISSION and scene.link_is_good
        settled = scene.now_s - max(scene.hands_since_s, scene.last_fault_s) > 1.2 + scene.delay_s
        able = scene.px4.estimator.global_valid or (
            scene.site.scenario.indoors and scene.in_control
        )
        if not (scene.in_control or pauses_mission) or not (settled and able) or scene.closing:
            self._watch = None
        elif scene.on_wing:
            self._watch = (
                self._circles() if body.up_m > scene.settings.circling_floor_m + 3 else None
            )
        elif scene.on_surface:
            # Disarmed, a rover rolls where it will.
            self._watch = self._brakes() if scene.commander.armed else None
        elif body.up_m > 0.6 + scene.blur_m + scene.estimate_error_m():
            self._watch = self._brakes()
        else:
            self._watch = self._stays_down() if body.up_m <= 0 else None

    def on_answer(self, order):
        if order.started:
            self._watch = None

    def on_fault(self, fault, mode_before):
        self._watch = None

    def on_glance(self):
        scene = self.scene
        if self._stopped_order and not self._stopped_order.ended:
            raise ViolationError('stop', 'the plan went on after a stop')
        if scene.order or scene.closing or not scene.link_is_good or scene.hands is Hands.FAILSAFE:
            self._watch = None
        if self._watch:
            next(self._watch, None)

    def _for(self, seconds):
        until_s = self.scene.now_s + seconds
        while self.scene.now_s < until_s:
            yield

    def _brakes(self):
        scene, body = self.scene, self.scene.body
        start_m, start_up_m = body.position_m, body.up_m
        speed_m_s, climb_m_s = abs(body.velocity_m_s), abs(body.climb_m_s)
        if scene.commander.mode is not Mode.OFFBOARD:
            # In its own modes PX4 limits the jerk, so a vehicle that is speeding up goes on to.
            level_m_s2, vertical_m_s2 = self._gains_m_s2
            speed_m_s += level_m_s2 * (_GAINS_FOR_S + 2 * scene.delay_s)
            climb_m_s += vertical_m_s2 * (_GAINS_FOR_S + 2 * scene.delay_s)
        slack_m = 0.8 + scene.blur_m + 2 * (scene.now_s < scene.gusty_until_s)
        # Real PX4 took 2.7 m from 2.3 m/s, 7 m from 4.5 m/s and 23 m from 9.7 m/s.
        lag_s = 1.0 + 4 * scene.delay_s
        allowed_m = slack_m + speed_m_s * (lag_s + speed_m_s / 6)
        allowed_up_m = slack_m + climb_m_s * (lag_s + climb_m_s / 6)
        if scene.on_surface:
            allowed_m += 2 * scene.px4.airframe.turn_radius_m

        def watch():
            for _ in self._for(20 if scene.on_surface else 6 + speed_m_s / 3):
                gone_m, risen_m = abs(body.position_m - start_m), body.up_m - start_up_m
                if gone_m > allowed_m or abs(risen_m) > allowed_up_m:
                    raise ViolationError(
                        'stop',
                        f'from {speed_m_s:.1f} m/s it went {gone_m:.1f} m on, {risen_m:.1f} m up',
                    )
                yield
            if scene.speed_m_s > 0.5 + scene.blur_m / 2 + scene.windy:
                raise ViolationError('stop', f'it still moves at {scene.speed_m_s:.1f} m/s')
            if scene.commander.mode in (Mode.LAND, Mode.RETURN, Mode.TAKEOFF, Mode.MISSION):
                raise ViolationError('stop', f'it is still in {scene.commander.mode.value}')

        return watch()

    def _circles(self):
        scene = self.scene
        yield from self._for(3)
        if scene.commander.mode is not Mode.HOLD:
            raise ViolationError('stop', f'the wing is still in {scene.commander.mode.value}')

    def _stays_down(self):
        """Before lift-off, or after touchdown: it disarms, unless it was already rising."""
        scene, body = self.scene, self.scene.body
        # Touchdown shows only in the height, so it cannot be told through a poor estimate.
        landing = scene.commander.mode in (Mode.LAND, Mode.RETURN)
        landing &= scene.blur_m + scene.estimate_error_m() < 0.7
        may_rise = not (scene.px4.drive.landed or landing) or scene.delay_s > 0

        def watch():
            for _ in self._for(12):
                if body.up_m > (1.5 if may_rise else 0.05):
                    raise ViolationError('stop', f'it rose {body.up_m:.1f} m after a stop')
                yield
            if scene.commander.armed and body.up_m < 0.1 and (landing or scene.knows_it_is_down):
                raise ViolationError('stop', 'it is still armed on the ground')

        return watch()


class Rest(Rule):
    """With no plan the vehicle stays where it is, in Hold, and needs nothing from the bridge."""

    def __init__(self, scene):
        super().__init__(scene)
        self._busy_s = self._setpoint_s = 0.0
        self._anchor = None
        self._may_finish = False  # what PX4 was last asked to do, as after a lost link

    def on_command(self, command):
        if isinstance(command, commands.Setpoint):
            self._setpoint_s = self.scene.now_s

    def on_start(self, order):
        self._may_finish = False

    def on_end(self, order):
        if order.started:
            self._may_finish = order.ended.outcome is Outcome.COMPLETED and self.scene.on_wing

    def on_stop(self):
        self._busy_s = self.scene.now_s

    def on_fault(self, fault, mode_before):
        self._busy_s = self.scene.now_s

    def on_glance(self):
        scene = self.scene
        if not scene.in_control or scene.closing:
            self._may_finish = True
        if scene.order or not scene.in_control or scene.now_s < scene.gusty_until_s:
            self._busy_s = scene.now_s
        if scene.now_s - self._busy_s < (20 if scene.on_surface else _BRAKING_S):
            self._anchor = None
        elif not scene.commander.armed:
            self._check_disarmed()
        else:
            self._check_armed()

    def _check_disarmed(self):
        scene = self.scene
        if scene.now_s - self._setpoint_s < 1:
            raise ViolationError('rest', 'setpoints are streamed to a disarmed vehicle')
        if scene.commander.mode is Mode.TAKEOFF and not self._may_finish:
            raise ViolationError('rest', 'left in Takeoff, so that arming would lift off')

    def _check_armed(self):
        scene, body, mode = self.scene, self.scene.body, self.scene.commander.mode
        grounded = not scene.on_surface and body.up_m <= 0 and scene.knows_it_is_down
        if grounded and scene.now_s - self._busy_s > 20:
            raise ViolationError('rest', 'left armed on the ground')
        low_on_wing = scene.on_wing and body.up_m < scene.settings.circling_floor_m + 3
        if mode in (Mode.LAND, Mode.RETURN) and (self._may_finish or body.up_m <= 0 or low_on_wing):
            return
        if mode is Mode.TAKEOFF and low_on_wing:
            self._busy_s = scene.now_s
            return
        indoors = scene.site.scenario.indoors
        if mode is not (Mode.OFFBOARD if indoors else Mode.HOLD):
            raise ViolationError('rest', f'at rest in {mode.value}')
        if not indoors and scene.now_s - self._setpoint_s < 1:
            raise ViolationError('rest', 'setpoints are streamed at rest')
        if scene.on_wing:
            return
        if self._may_finish and scene.speed_m_s > 0.2 and self._anchor is None:
            return
        self._anchor = self._anchor or (body.position_m, body.up_m)
        moved_m = math.hypot(abs(body.position_m - self._anchor[0]), body.up_m - self._anchor[1])
        if (
            moved_m
            > 1 + 1.5 * scene.blur_m + 4 * scene.px4.airframe.leeway * abs(body.wind_m_s) * 10
        ):
            raise ViolationError('unordered', f'it has moved {moved_m:.1f} m with no plan')
