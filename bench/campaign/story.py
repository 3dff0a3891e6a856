"""One random flight: an operator gives plans, and things go wrong at the worst moments."""

import cmath
import math

from bench.campaign.plan_rules import kinds
from bench.campaign.plans import draw_move, draw_plan
from bench.campaign.rig import CLIENT
from bench.campaign.scene import Hands, ViolationError
from voice_intent.flight.orders import DISARM, TAKE_CONTROL
from voice_intent.plan.outcome import Outcome
from voice_intent.plan.schema import HOLD, LAND, takeoff
from voice_intent.sim import faults
from voice_intent.sim.mavlink import Command, Mode, VtolState

_OTHER_CLIENT = 'someone else'
_LONGEST_PLAN_S = 900.0


class Story:
    def __init__(self, rig, random):
        self._rig, self._scene, self._random = rig, rig.scene, random

    def play(self):
        rig, random = self._rig, self._random
        if random.random() < 0.1:  # MAVROS has only just started, and has no parameters yet
            rig.run(4)
            self._scene.link_trouble_until_s = 14 * self._scene.site.scenario.indoors
        else:
            rig.mavros.warm_up()
            rig.run(3)
        if self._scene.site.scenario.link == 'normal':
            rig.run(2)
        calm = random.random() < 0.15
        for _ in range(random.choice([2, 2, 3])):
            self._turn(calm)
        if self._scene.commander.armed or random.random() < 0.3:
            rig.run(12)

    def _turn(self, calm):
        rig, random = self._rig, self._random
        self._perhaps_go_on_the_wing()
        if not calm and random.random() < 0.12:
            self._mishap()
            rig.run(random.choice([0, 0.05, 0.3, 3]))
        order = self._order(*draw_plan(random, self._scene))
        for chance in () if calm else (0.65, 0.3):
            if random.random() < chance:
                self._wait_for_a_bad_moment(order)
                self._mishap()
        self._finish()
        rig.run(random.choice([0, 0.5, 2, 7]))
        self._get_it_back()

    def _order(self, *actions, flaw=None, **fields):
        if flaw is None and fields.get('client_id', CLIENT) not in self._rig.beating:
            flaw = 'heartbeat: its client is silent'
        return self._rig.order(self._rig.goal(*actions, **fields), actions, flaw)

    def _finish(self):
        try:
            self._rig.run_until(lambda: self._scene.order is None, _LONGEST_PLAN_S)
        except TimeoutError:
            raise ViolationError('outcome', 'the plan never ends') from None

    def _wait_for_a_bad_moment(self, order):
        """Wait for a random time, or until just after the mode changes or the ground is met."""
        rig, random, scene = self._rig, self._random, self._scene

        def phase():
            return scene.commander.mode, scene.commander.armed, scene.body.up_m > 0

        if random.random() < 0.6:
            until_s = scene.now_s + random.uniform(0, random.choice([0.6, 6, 15, 25]))
            rig.run_until(lambda: scene.now_s >= until_s or scene.order is not order)
            return
        for _ in range(random.randint(1, 4)):
            before = phase()
            rig.run_until(
                lambda b=before: phase() != b or scene.order is not order, _LONGEST_PLAN_S
            )
        rig.run(random.choice([0, 0.05, 0.1, 0.5, 1.5]))

    def _perhaps_go_on_the_wing(self):
        scene = self._scene
        hovering = scene.px4.vtol_state is VtolState.MC and scene.commander.mode is Mode.HOLD
        room = scene.body.up_m > 21 and scene.site.has_room_for_a_wing
        if hovering and room and self._random.random() < 0.4:
            scene.px4.command(Command.VTOL_TRANSITION, [VtolState.FW, *[0] * 6])
            self._rig.meddle('the pilot changes to the wing')
            self._rig.run(10)

    def _get_it_back(self):
        """Try a plan while someone else has the vehicle, and then end that."""
        rig, random, scene = self._rig, self._random, self._scene
        if scene.hands is Hands.BRIDGE:
            return
        rig.run(1.5)
        if random.random() < 0.5:
            self._order(random.choice([HOLD, LAND, draw_move(random, scene)]))
        if random.random() < 0.3:
            rig.stop()
        rig.run(1)
        if random.random() < 0.5:
            self._order(request=TAKE_CONTROL)
        elif scene.commander.killed_at_s is None:
            rig.inject(faults.PilotMode(mode=Mode.HOLD))
        self._finish()
        rig.run(random.choice([2, 5]))

    def _mishap(self):
        mishaps = {
            self._rig.stop: 18,
            self._stop_and_continue: 5,
            self._pilot: 14,
            self._failsafe: 7,
            self._link_fault: 12,
            self._estimator_fault: 8,
            self._weather_or_wear: 8,
            self._new_plan: 7,
            self._stale_goal: 8,
            self._moved_since_read_back: 2,
            self._other_client: 4,
            self._disarm: 2,
            self._silence: 6,
            self._restart_bridge: 4,
        }
        self._random.choices(list(mishaps), mishaps.values())[0]()

    def _stop_and_continue(self):
        """What is left of a stopped plan ends where the whole would have."""
        rig, scene, order = self._rig, self._scene, self._scene.order
        meaning = order and order.notes.get('meaning')
        comparable = meaning and meaning.sound and meaning.exact and not order.disturbed
        comparable = comparable and scene.body.up_m > 1 and not (scene.on_wing or meaning.returns)
        rig.stop()
        rig.run(6)
        if not (actions := rig.executor.status(rig.now).resumable):
            return
        rest = self._order(*actions)
        self._finish()
        if comparable and rest.ended.outcome is Outcome.COMPLETED and scene.healthy:
            end_m, end_up_m = meaning.points[-1]
            miss_m = math.hypot(abs(scene.body.position_m - end_m), scene.body.up_m - end_up_m)
            if miss_m > 1.2 + 2 * scene.blur_m + scene.windy and 'land' not in kinds(order):
                raise ViolationError('meant', f'a continued plan ended {miss_m:.1f} m from its end')

    def _level(self, least, most):
        vector = cmath.rect(self._random.uniform(least, most), self._random.uniform(0, math.tau))
        return vector.real, vector.imag

    def _pilot(self):
        north, east = self._level(0.5, 2)
        modes = [Mode.POSITION] * 3 + [Mode.HOLD] * 2 + [Mode.RETURN, Mode.LAND, Mode.MISSION]
        if self._random.random() < 0.4:
            self._rig.inject(faults.Sticks(north_m_s=north, east_m_s=east))
        else:
            self._rig.inject(faults.PilotMode(mode=self._random.choice(modes)))

    def _failsafe(self):
        choices = [faults.Failsafe(action=action) for action in ('hold', 'return', 'land')]
        self._rig.inject(
            self._random.choice([*choices * 3, faults.Battery(fraction=0.06), faults.KillSwitch()])
        )

    def _link_fault(self):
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

    def _estimator_fault(self):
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
        if random.random() < 0.5:
            self._rig.run(3)
            self._new_plan()

    def _weather_or_wear(self):
        north, east = self._level(1, 4)
        choices = [faults.Battery(fraction=self._random.choice([0.15, 0.19, 0.21, 0.25]))]
        if not self._scene.site.scenario.indoors:
            choices.append(faults.Wind(north_m_s=north, east_m_s=east))
        if not self._scene.commander.armed:
            choices += [faults.Grounded(), faults.SensorFailure(sensor='magnetometer')]
        self._rig.inject(self._random.choice(choices))

    def _new_plan(self):
        self._order(*draw_plan(self._random, self._scene))

    def _sound_move(self):
        scene = self._scene
        flying = scene.under_way or scene.on_surface
        return draw_move(self._random, scene) if flying else takeoff(1.5)

    def _stale_goal(self):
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
            first = self._order(HOLD)
            fields = {'plan_id': first.goal.plan_id}
        else:
            rig.run(0.5)
            if not self._order(HOLD).started:
                return
        self._order(self._sound_move(), flaw=f'fresh: it is {way}', **fields)

    def _moved_since_read_back(self):
        rig, scene = self._rig, self._scene
        move = self._sound_move()
        read_back_at = rig.executor.check(rig.goal(move).plan_json, CLIENT, rig.now).start
        before_m, before_up_m = scene.body.position_m, scene.body.up_m
        rig.run(2.5)
        moved_m = math.hypot(abs(scene.body.position_m - before_m), scene.body.up_m - before_up_m)
        if moved_m > 2 + scene.blur_m and scene.in_control and not scene.on_wing:
            self._order(move, read_back_at=read_back_at, flaw='read-back: the vehicle has moved')

    def _other_client(self):
        """Send a move from a client that is silent, or that does not hold command."""
        rig, scene = self._rig, self._scene
        if self._random.random() < 0.4:
            self._order(self._sound_move(), client_id='a script with no heartbeat')
            return
        rig.beating.add(_OTHER_CLIENT)
        rig.run(0.6)
        if scene.order and scene.order.goal.client_id == CLIENT:
            flaw = 'command: another client holds it'
            self._order(self._sound_move(), client_id=_OTHER_CLIENT, flaw=flaw)

    def _disarm(self):
        self._order(request=DISARM)

    def _silence(self):
        """Lose the operator's heartbeat. Someone else's does not count."""
        rig = self._rig
        rig.beating.discard(CLIENT)
        rig.note('the heartbeat stops')
        rig.run(self._random.choice([1, 4, 10, 38]))
        rig.beating.add(CLIENT)
        rig.note('the heartbeat resumes')
        rig.run(0.6)

    def _restart_bridge(self):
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
