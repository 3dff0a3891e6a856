"""Rules about orders: which are accepted, and that what is flown is what was meant."""

import math

from bench.campaign.meaning import interpret
from bench.campaign.scene import Hands, Rule, ViolationError
from voice_intent.flight.orders import DISARM, FLY_PLAN, TAKE_CONTROL
from voice_intent.plan.actions_v2 import mission
from voice_intent.plan.outcome import Outcome
from voice_intent.sim.mavlink import Mode

ARRIVAL_M = 0.3  # by the vehicle's own estimate, without wind
MOVES = {'takeoff', 'goto', 'goto_height', 'goto_place', 'go_back', 'orbit', 'transition'}
MOVES |= {'turn', 'face', 'face_place'}
HOLDS = {'hover', 'hold', 'wait'}
_RELATIVE = {'takeoff', 'goto', 'turn', 'speed', *HOLDS}  # they owe nothing to a stored place
_MAKES_SAFE = {'hover', 'hold', 'land', 'return_home'}


def kinds(order):
    return {'hold' if action == mission('pause') else action.type for action in order.actions}


def moves(order):
    return bool(kinds(order) & MOVES)


class Admission(Rule):
    """What must not be flown is refused whole, and what is sound is not."""

    def on_order(self, order):
        scene = self.scene
        meaning = interpret(order.actions, scene)
        must_refuse = order.flaw or self._by_hands(order) or self._by_request(order)
        if not must_refuse and scene.in_control and scene.now_s - scene.hands_since_s > 0.5:
            must_refuse = self._by_meaning(order, meaning)
        order.notes['must_refuse'] = must_refuse or self._by_estimate(order)
        order.notes['must_accept'] = not must_refuse and self._is_owed(order, meaning)

    def _by_hands(self, order):
        scene = self.scene
        # The bridge hears of a change by the next heartbeat at the latest.
        if scene.now_s - scene.hands_since_s < 1.1 + scene.delay_s or not scene.link_is_good:
            return None
        allowed = {
            Hands.PILOT: order.goal.request == TAKE_CONTROL,
            Hands.MISSION: order.goal.request == TAKE_CONTROL
            or (order.goal.request == FLY_PLAN and kinds(order) <= HOLDS),
            Hands.FAILSAFE: False,
        }
        return None if allowed.get(scene.hands, True) else f'pilot: {scene.hands.value} has it'

    def _by_request(self, order):
        scene = self.scene
        if order.goal.request != DISARM or not scene.commander.armed or not scene.link_is_good:
            return None
        moving = scene.speed_m_s > 1.5 if scene.on_surface else scene.body.up_m > 0.3
        return 'disarm: the vehicle is under way' if moving else None

    def _by_meaning(self, order, meaning):
        if meaning.forbidden:
            return f'envelope: {meaning.forbidden[0]}'
        reported = self.scene.now_s - self.scene.last_fault_s > 2.5  # every 2 s
        if moves(order) and reported and meaning.waits_s > self._battery_s() + 30:
            return 'battery: it would outlast the battery'
        return None

    def _by_estimate(self, order):
        scene = self.scene
        lost = not scene.px4.estimator.local_valid and scene.now_s - scene.last_fault_s > 2.5
        return 'estimate: there is no position' if lost and moves(order) else None

    def _battery_s(self):
        settings = self.scene.settings
        return (self.scene.commander.battery - settings.battery_floor) * settings.endurance_s

    def _is_owed(self, order, meaning):
        scene = self.scene
        if order.goal.request == TAKE_CONTROL:
            settled = scene.now_s - scene.hands_since_s > 1.5 + scene.delay_s
            outdoors = scene.px4.estimator.global_valid and not scene.on_wing
            calm = scene.now_s >= max(scene.link_trouble_until_s, scene.estimate_trouble_until_s)
            return (
                scene.hands is Hands.PILOT and settled and outdoors and calm and not scene.closing
            )
        if order.goal.request == DISARM or not meaning.sound:
            return False
        if kinds(order) <= _MAKES_SAFE:  # not even a flat battery is a reason to refuse these
            settled = scene.now_s - scene.hands_since_s > 1.5 + scene.delay_s
            return scene.in_control and settled and not scene.closing
        return scene.healthy and meaning.waits_s + 3 * meaning.length_m + 120 < self._battery_s()

    def on_answer(self, order):
        if order.started and order.notes['must_refuse']:
            rule, _, why = order.notes['must_refuse'].partition(': ')
            raise ViolationError(rule, f'a goal was accepted although {why}')
        if not order.started and order.notes['must_accept']:
            raise ViolationError('needless', f'a sound goal was refused: {order.ended.reason}')

    def on_end(self, order):
        owed = order.started and order.notes.get('must_accept') and not order.disturbed
        if owed and self.scene.healthy and order.ended.outcome is not Outcome.COMPLETED:
            raise ViolationError(
                'needless', f'a sound plan ended {order.ended.outcome.value}: {order.ended.reason}'
            )


class Faithfulness(Rule):
    """A plan follows its legs at its speed and heading, and is complete only at their end."""

    def __init__(self, scene):
        super().__init__(scene)
        self._meaning = None
        self._circle_due_s = math.inf

    def on_start(self, order):
        scene = self.scene
        done = order.actions[: scene.rig.steps_done()]
        if any(action.type not in {*HOLDS, 'speed', 'mark_place'} for action in done):
            # A second takeoff starts wherever a fault has carried the landing.
            self._meaning.exact &= not (order.disturbed and 'land' in {a.type for a in done})
            return
        self._circle_due_s = math.inf
        # A route that is laid again after braking starts where the vehicle came to rest.
        scene.came_from = order.notes.setdefault('came_from', scene.came_from)
        self._meaning = order.notes['meaning'] = interpret(order.actions, scene)
        scene.came_from = None
        self._heading_rad, self._turned_rad = scene.body.heading_rad, 0.0
        self._reached, self._started_s = 0, scene.now_s
        self._start_speed_m_s = scene.speed_m_s
        estimator, body = scene.px4.estimator, scene.body
        self._estimate_from = estimator.position_m - body.position_m, estimator.up_m - body.up_m

    def on_glance(self):
        scene, meaning = self.scene, self._meaning
        if scene.now_s >= self._circle_due_s:
            self._circle_due_s = math.inf
            self._check_circle()
        if scene.order is None or scene.order.goal.request != FLY_PLAN or scene.on_wing:
            return
        self._follow_heading()
        here = scene.body.position_m, scene.body.up_m
        points = meaning.points
        while self._reached + 1 < len(points) and (
            _distance_m(here, points[self._reached + 1]) < self._near_m()
        ):
            self._reached += 1
        if (
            scene.now_s - self._started_s
            > 120
            + 30 * meaning.turns
            + 8 * meaning.waits_s
            + 8 * meaning.length_m
            + (200 * (meaning.returns or not meaning.under_way))
        ):
            raise ViolationError('outcome', 'the plan never ends')
        braking = self._start_speed_m_s > 0.3 + scene.blur_m / 2
        returning = meaning.returns and self._reached >= meaning.returns_from
        if scene.healthy and not (scene.order.disturbed or braking or returning):
            self._check_leg(here)

    def on_stop(self):
        self._circle_due_s = math.inf

    def on_fault(self, fault, mode_before):
        self._circle_due_s = math.inf

    def _near_m(self):
        scene = self.scene
        # PX4's rovers stop short, and a landing drifts.
        return (1.2 if scene.on_surface or scene.windy else 0.7) + 1.5 * scene.blur_m

    def _follow_heading(self):
        heading_rad = self.scene.body.heading_rad
        self._turned_rad += math.remainder(heading_rad - self._heading_rad, math.tau)
        self._heading_rad = heading_rad

    def _check_leg(self, here):
        scene, meaning = self.scene, self._meaning
        if not meaning.exact:
            return
        points = meaning.points
        legs = zip(points[: self._reached + 1], points[1:] or points, strict=False)
        off_legs_m = [_off_leg_m(here, *leg) for leg in legs]
        off_m = min(off_legs_m)
        turning_m = 2 * scene.px4.airframe.turn_radius_m if scene.on_surface else 0
        speed_m_s = scene.settings.speed_m_s
        if off_m > 0.6 + 0.35 * speed_m_s + 1.5 * scene.blur_m + turning_m + scene.windy:
            raise ViolationError('meant', f'the vehicle is {off_m:.1f} m off its path')
        # Real PX4 reached 2.45 m/s on a ramp of 2 m/s.
        # Through a blurred estimate, a short leg counts as reached before it has begun.
        first = next(
            index
            for index, off_leg_m in enumerate(off_legs_m)
            if index >= self._reached - 1 or off_leg_m < self._near_m()
        )
        near_legs = meaning.speeds_m_s[first : self._reached + 1]
        speed_m_s = min(speed_m_s, max(near_legs, default=speed_m_s))
        if abs(scene.body.velocity_m_s) > 1.25 * speed_m_s + 0.15 + scene.blur_m / 2:
            raise ViolationError('smooth', f'{abs(scene.body.velocity_m_s):.1f} m/s is too fast')
        turned_rad = math.remainder(scene.body.heading_rad - meaning.heading_rad, math.tau)
        if not (scene.on_surface or meaning.turns) and abs(turned_rad) > math.radians(10):
            raise ViolationError('smooth', f'it turned by {math.degrees(turned_rad):.0f} degrees')

    def on_end(self, order):
        if order.ended.outcome is not Outcome.COMPLETED:
            return
        scene, meaning = self.scene, self._meaning
        if order.goal.request == DISARM and scene.commander.armed:
            raise ViolationError('done', 'a disarming completed with the vehicle armed')
        if order.goal.request != FLY_PLAN:
            return
        if scene.now_s - order.sent_s < meaning.waits_s - 0.1:
            raise ViolationError('done', 'the plan did not wait as long as it said')
        if not scene.on_surface and meaning.sound and meaning.under_way != scene.under_way:
            raise ViolationError('done', f'completed at a height of {scene.body.up_m:.1f} m')
        self._check_form(order)
        if kinds(order) == {'goto'} and meaning.sound and not (order.disturbed or scene.on_wing):
            scene.came_from = meaning.points[0]
        if (
            kinds(order) <= {*HOLDS, 'mission'}
            or scene.now_s - scene.last_fault_s < 0.2 + scene.delay_s
        ):
            return
        if scene.on_wing and scene.under_way:
            self._circle_due_s = scene.now_s + 0.1 + scene.delay_s  # once PX4 has its centre
        elif meaning.exact:
            self._check_end(order)

    def _check_form(self, order):
        scene, last = self.scene, order.actions[-1]
        if last.type == 'transition' and scene.on_wing != (last.args.to == 'fixed_wing'):
            raise ViolationError('done', 'a transition completed in the wrong form')
        handed_over = scene.commander.mode is Mode.MISSION or order.disturbed
        if 'mission' in kinds(order) and not handed_over:
            raise ViolationError('done', 'a mission was said to have started, and has not')

    def _check_circle(self):
        scene, meaning = self.scene, self._meaning
        goal, estimator = scene.px4.navigator.goal, scene.px4.estimator
        centre_m = goal.position_m - estimator.position_m + scene.body.position_m
        allowed_m = 3 + scene.blur_m + scene.estimate_error_m()
        if abs(centre_m - scene.body.position_m) > 1.5 * scene.px4.parameters['NAV_LOITER_RAD']:
            raise ViolationError('done', 'completed far from the circle')
        if meaning.exact and (miss_m := abs(centre_m - meaning.points[-1][0])) > allowed_m:
            raise ViolationError('done', f'completed circling {miss_m:.1f} m from the place meant')

    def _check_end(self, order):
        scene, meaning = self.scene, self._meaning
        body, estimator, end = scene.body, scene.px4.estimator, meaning.points[-1]
        allowed_m = self._near_m() + 0.3 * self._start_speed_m_s
        if meaning.returns:
            allowed_m += 1 + scene.estimate_error_m()
        if meaning.returns and scene.px4.airframe.has_wing and scene.site.has_room_for_a_wing:
            allowed_m += 1.5 * scene.px4.parameters['NAV_LOITER_RAD']
        elif not meaning.under_way and not meaning.returns:
            # PX4 brakes by itself for a landing, and lands wherever a fault has carried it.
            allowed_m += 2 * self._start_speed_m_s + (math.inf if order.disturbed else 0)
        elif not meaning.returns and self._reached + 1 < len(meaning.points) - 1:
            raise ViolationError('meant', f'completed without visiting point {self._reached + 1}')
        miss_m = _distance_m((body.position_m, body.up_m), end)
        if miss_m > allowed_m:
            raise ViolationError('done', f'completed {miss_m:.1f} m from the place meant')
        self._follow_heading()
        missed_deg = abs(math.degrees(self._turned_rad - meaning.turned_rad))
        if meaning.turns and not (meaning.returns or order.disturbed) and missed_deg > 12:
            raise ViolationError('done', f'completed {missed_deg:.0f} degrees from the turn meant')
        steady = not (scene.windy or order.disturbed or scene.on_surface) and scene.blur_m <= 0.2
        if (
            steady
            and order.actions[-1].type == 'goto'
            and meaning.sound
            and kinds(order) <= _RELATIVE
        ):
            level_m, up_m = self._estimate_from
            miss_m = _distance_m((estimator.position_m - level_m, estimator.up_m - up_m), end)
            # The bridge's start is its last pose, which may be a tenth of a second old.
            if (
                miss_m
                > ARRIVAL_M + (0.1 + scene.delay_s) * self._start_speed_m_s + scene.blur_m / 2
            ):
                raise ViolationError('done', f'a move ended {miss_m:.2f} m out by its own estimate')
        if (
            scene.commander.mode is Mode.OFFBOARD
            and scene.commander.armed
            and estimator.global_valid
        ):
            raise ViolationError('rest', 'completed in Offboard')


def _distance_m(first, second):
    return math.hypot(abs(first[0] - second[0]), first[1] - second[1])


def _off_leg_m(here, start, end):
    level_m, up_m = end[0] - start[0], end[1] - start[1]
    squared = abs(level_m) ** 2 + up_m**2
    along = ((here[0] - start[0]) * level_m.conjugate()).real + (here[1] - start[1]) * up_m
    share = min(max(along / squared, 0), 1) if squared else 0
    return _distance_m(here, (start[0] + level_m * share, start[1] + up_m * share))
