"""What can happen in the middle of a flight."""

import cmath
import math

from bench.campaign.plan_rules import kinds, moves
from bench.campaign.plans import (
    draw_excessive_plan,
    draw_far_return,
    draw_move,
    draw_plan,
    draw_version_2,
)
from bench.campaign.referee import LONGEST_PLAN_S
from bench.campaign.rig import CLIENT
from bench.campaign.scene import ViolationError
from voice_intent.flight.orders import DISARM
from voice_intent.plan.outcome import Outcome
from voice_intent.plan.schema import HOLD, LAND, takeoff
from voice_intent.sim import faults
from voice_intent.sim.mavlink import Mode

_OTHER_CLIENT = 'someone else'
# Each is a method of `Mishaps`.
WEIGHTS = {
    'stop': 18,
    'stop_and_continue': 4,
    'stop_at_touchdown': 2,
    'pilot': 14,
    'pilot_then_plan': 2,
    'failsafe': 7,
    'link_fault': 12,
    'estimator_fault': 7,
    'blind_plan': 1,
    'jump_in_a_move': 1,
    'weather_or_wear': 8,
    'new_plan': 7,
    'version_2': 1,
    'excessive_plans': 2,
    'return_from_afar': 1,
    'stale_goal': 8,
    'moved_since_read_back': 2,
    'other_client': 4,
    'disarm': 2,
    'silence': 6,
    'restart_bridge': 4,
}


class Mishaps:
    def __init__(self, rig, random):
        self._rig, self._scene, self._random = rig, rig.scene, random

    def stop_and_continue(self):
        """What is left of a stopped plan ends where the whole would have."""
        rig, scene, order = self._rig, self._scene, self._scene.order
        meaning = order and order.notes.get('meaning')
        comparable = meaning and meaning.sound and meaning.exact and not order.disturbed
        # A plan that only holds leaves the one before it to be continued.
        comparable = comparable and moves(order)
        comparable = comparable and scene.body.up_m > 1 and not (scene.on_wing or meaning.returns)
        rig.stop()
        rig.run(6)
        if not (actions := rig.executor.status(rig.now).resumable):
            return
        rest = self._rig.give(*actions)
        self._rig.finish_plan()
        if comparable and rest.ended.outcome is Outcome.COMPLETED and scene.healthy:
            end_m, end_up_m = meaning.points[-1]
            miss_m = math.hypot(abs(scene.body.position_m - end_m), scene.body.up_m - end_up_m)
            if miss_m > 1.2 + 2 * scene.blur_m + scene.windy and 'land' not in kinds(order):
                raise ViolationError('meant', f'a continued plan ended {miss_m:.1f} m from its end')

    def stop(self):
        self._rig.stop()

    def stop_at_touchdown(self):
        rig, scene = self._rig, self._scene
        order = rig.give(LAND)
        rig.run_until(lambda: scene.body.up_m <= 0 or scene.order is not order, LONGEST_PLAN_S)
        rig.run(self._random.uniform(0, 4))
        rig.stop()
        rig.run(self._random.choice([0, 13]))

    def excessive_plans(self):
        for _ in range(8):
            self._rig.give(*draw_excessive_plan(self._random, self._scene))
        self._rig.stop()

    def return_from_afar(self):
        self._rig.finish_plan()
        if self._scene.under_way and not self._scene.on_wing:
            self._rig.give(*draw_far_return(self._random, self._scene))

    def _level(self, least, most):
        vector = cmath.rect(self._random.uniform(least, most), self._random.uniform(0, math.tau))
        return vector.real, vector.imag

    def pilot(self):
        north, east = self._level(0.5, 2)
        modes = [Mode.POSITION] * 3 + [Mode.HOLD] * 2 + [Mode.RETURN, Mode.LAND, Mode.MISSION]
        if self._random.random() < 0.4:
            self._rig.inject(faults.Sticks(north_m_s=north, east_m_s=east))
        else:
            self._rig.inject(faults.PilotMode(mode=self._random.choice(modes)))

    def pilot_then_plan(self):
        """Give a plan before any heartbeat could have shown the pilot."""
        self._rig.finish_plan()
        self._rig.run(2)
        self._rig.inject(faults.PilotMode())
        self._rig.give(LAND)

    def failsafe(self):
        choices = [faults.Failsafe(action=action) for action in ('hold', 'return', 'land')]
        self._rig.inject(
            self._random.choice([*choices * 3, faults.Battery(fraction=0.06), faults.KillSwitch()])
        )

    def link_fault(self):
        random = self._random
        seconds = random.choice([0.3, 0.9, 1.5, 4, 12])
        fate = random.choice(['lost', 'unanswered', 'refused'])
        self._rig.inject(
            random.choice([
                faults.LinkLoss(seconds=seconds),
                faults.LinkLoss(seconds=seconds),
                faults.MavrosRestart(seconds=seconds),
                faults.ModeServiceHang(seconds=seconds),
                faults.LinkDelay(seconds=random.choice([0.05, 0.1, 0.2])),
                faults.BadCommands(fate=fate, count=random.choice([1, 1, 2])),
                faults.BadCommands(fate=fate, count=random.choice([1, 1, 2])),
            ])
        )  # fmt: skip

    def estimator_fault(self):
        random = self._random
        if random.random() < 0.5:
            north, east = self._level(2.5, 6)
            up = random.choice([0, 0, -1.5, 1.5])
            self._rig.inject(faults.PositionJump(north_m=north, east_m=east, up_m=up))
            return
        global_only = random.random() < 0.4 and not self._scene.site.scenario.indoors
        self._rig.inject(
            faults.PositionLoss(seconds=random.choice([1.5, 5, 12]), global_only=global_only)
        )

    def blind_plan(self):
        self._rig.inject(faults.PositionLoss(seconds=6))
        self._rig.run(3)
        self._rig.give(self._sound_move())

    def jump_in_a_move(self):
        self._rig.finish_plan()
        self._rig.give(self._sound_move())
        self._rig.run(2)
        north, east = self._level(2, 2.5)
        self._rig.inject(faults.PositionJump(north_m=north, east_m=east))

    def weather_or_wear(self):
        north, east = self._level(1, 4)
        choices = [faults.Battery(fraction=self._random.choice([0.15, 0.19, 0.21, 0.25]))]
        if not self._scene.site.scenario.indoors:
            choices.append(faults.Wind(north_m_s=north, east_m_s=east))
        if not self._scene.commander.armed:
            choices += [faults.Grounded(), faults.SensorFailure(sensor='magnetometer')]
        self._rig.inject(self._random.choice(choices))

    def new_plan(self):
        self._rig.give(*draw_plan(self._random, self._scene))

    def version_2(self):
        self._rig.finish_plan()
        for _ in range(2):
            self._rig.run(3)
            self._rig.give(*draw_version_2(self._random, self._scene))
            self._rig.finish_plan()

    def _sound_move(self):
        scene = self._scene
        flying = scene.under_way or scene.on_surface
        return draw_move(self._random, scene) if flying else takeoff(1.5)

    def stale_goal(self):
        rig, random = self._rig, self._random
        token = rig.executor.token(rig.now)
        way = random.choice(['late', 'before a stop', 'from another boot', 'a copy', 'overtaken'])
        fields = {'token': token}
        if way == 'late':
            rig.run(self._scene.settings.token_max_age_s + 0.2)
        elif way == 'before a stop':
            rig.stop()
            rig.run(random.choice([0, 0.1, 3]))
        elif way == 'from another boot':
            fields = {'token': token._replace(boot_id='another')}
        elif way == 'a copy':
            first = self._rig.give(HOLD)
            fields = {'plan_id': first.goal.plan_id}
        else:
            rig.run(0.5)
            if not self._rig.give(HOLD).started:
                return
        self._rig.give(self._sound_move(), flaw=f'fresh: it is {way}', **fields)

    def moved_since_read_back(self):
        rig, scene = self._rig, self._scene
        move = self._sound_move()
        read_back_at = rig.executor.check(rig.goal(move).plan_json, CLIENT, rig.now).start
        before_m, before_up_m = scene.body.position_m, scene.body.up_m
        rig.run(2.5)
        moved_m = math.hypot(abs(scene.body.position_m - before_m), scene.body.up_m - before_up_m)
        if moved_m > 2 + scene.blur_m and scene.in_control and not scene.on_wing:
            self._rig.give(move, read_back_at=read_back_at, flaw='read-back: the vehicle has moved')

    def other_client(self):
        """Send a move from a client that is silent, or that does not hold command."""
        rig, scene = self._rig, self._scene
        if self._random.random() < 0.4:
            self._rig.give(self._sound_move(), client_id='a script with no heartbeat')
            return
        rig.beating.add(_OTHER_CLIENT)
        rig.run(0.6)
        if scene.order and scene.order.goal.client_id == CLIENT:
            flaw = 'command: another client holds it'
            self._rig.give(self._sound_move(), client_id=_OTHER_CLIENT, flaw=flaw)

    def disarm(self):
        self._rig.give(request=DISARM)

    def silence(self):
        """Lose the operator's heartbeat. Someone else's does not count."""
        rig = self._rig
        last_seen = rig.executor.token(rig.now)
        rig.beating.discard(CLIENT)
        rig.note('the heartbeat stops')
        rig.run(silent_s := self._random.choice([1, 4, 10, 38]))
        rig.beating.add(CLIENT)
        rig.note('the heartbeat resumes')
        rig.run(0.6)
        if silent_s > self._scene.settings.heartbeat_timeout_s:
            rig.give(LAND, token=last_seen, flaw='fresh: it has waited out a lost link')

    def restart_bridge(self):
        rig, scene = self._rig, self._scene
        if self._random.random() < 0.5:
            self._shut_down()
        rig.kill_bridge()
        rig.run(self._random.choice([0.2, 2, 6]))
        rig.start_bridge()
        rig.run(6 if scene.site.scenario.link == 'normal' else 4.5)

    def _shut_down(self):
        rig, scene = self._rig, self._scene
        able = scene.in_control and scene.now_s - scene.last_fault_s > 2
        low = scene.body.up_m < (25 if scene.on_wing else 1 + scene.blur_m)
        was_busy = scene.order is not None or scene.commander.mode is Mode.OFFBOARD
        rig.shut_down()
        try:
            rig.run_until(lambda: rig.executor.can_exit, 60)
        except TimeoutError:
            raise ViolationError('shutdown', 'the bridge cannot exit') from None
        wanted = Mode.LAND if scene.site.scenario.indoors else Mode.HOLD
        mode = scene.commander.mode
        if able and was_busy and scene.commander.armed and not low and mode is not wanted:
            raise ViolationError('shutdown', f'the vehicle was left in {mode.value}')
