"""Rules about who may steer: the pilot, PX4's failsafes, and a client that can still stop."""

import math

from bench.campaign.plan_rules import HOLDS, MOVES, kinds
from bench.campaign.scene import Hands, Rule, ViolationError
from voice_intent.flight import commands
from voice_intent.plan.outcome import Outcome
from voice_intent.sim import faults
from voice_intent.sim.mavlink import Mode, SystemStatus

# The bridge asks for a state ten times a second, and the model steps twenty times.
BLIND_S = 0.15
_CHANGES_MODE = commands.SetMode | commands.Arm | commands.TakeOff | commands.StartMission
_STEERS = (
    _CHANGES_MODE
    | commands.Transition
    | commands.Setpoint
    | commands.Reposition
    | commands.StopHere
)
_OTHERS = (Hands.PILOT, Hands.MISSION, Hands.FAILSAFE)


class OthersWin(Rule):
    """From when telemetry shows a takeover, the plan is over and the bridge sends nothing."""

    def __init__(self, scene):
        super().__init__(scene)
        self.blind_windows_s = []
        self.crossings = 0
        self._mode_sent_s = self._ack_due_s = -math.inf
        self._taken_s = None  # when someone else took the vehicle
        self._shown = False
        self._mode_shown = ''
        self._interrupted = None  # the order that this must end
        self._asked_s = {}
        self._may_pause_until_s = 0.0

    def on_fault(self, fault, mode_before):
        scene, mode = self.scene, self.scene.commander.mode
        if scene.rig.executor is None:
            self._interrupted = None  # its plan died with the bridge
        # Nothing tells the bridge of a mode that it was about to get anyway.
        expected = scene.now_s - self._asked_s.get(mode.value, -math.inf) < 2.5
        ends_takeoff = mode is Mode.HOLD and mode_before is Mode.TAKEOFF
        by_pilot = isinstance(fault, faults.PilotMode | faults.Sticks) and mode is not mode_before
        if by_pilot and scene.order and mode.value == self._mode_shown:
            self._crossed()  # the pilot has undone a change that no state had shown yet
        elif by_pilot and (expected or ends_takeoff):
            scene.let_go()
        elif by_pilot and scene.commander.armed:
            self._take()

    def _take(self):
        scene = self.scene
        if self._taken_s is None:
            self._taken_s, self._shown, self._interrupted = scene.now_s, False, scene.order
            if scene.now_s - self._mode_sent_s < scene.delay_s + 0.01 * bool(scene.delay_s):
                self._crossed()

    def _crossed(self):
        """A command and the takeover crossed on the link, and PX4 obeys whichever comes last."""
        self.crossings += 1
        self._taken_s = None
        self.scene.let_go()

    def on_step(self):
        scene = self.scene
        if scene.hands is Hands.FAILSAFE and scene.now_s - scene.hands_since_s < 0.06:
            self._take()
        if self._taken_s is None:
            return
        order, waited_s = self._interrupted, scene.now_s - self._taken_s
        if order and not order.ended and scene.rig.executor and scene.commander.armed:
            if self._shown:
                raise ViolationError('pilot', 'the plan went on after a takeover had shown')
            # MAVROS holds a request for a state behind a command that awaits its ack.
            asked_for_s = scene.now_s - max(self._taken_s, self._ack_due_s)
            if scene.link_is_good and asked_for_s > BLIND_S + 2 * scene.delay_s + 0.06:
                raise ViolationError('blind', f'a takeover is still unseen after {waited_s:.2f} s')
        if scene.hands not in _OTHERS and (self._shown or waited_s > 1.2):
            if self._shown and scene.commander.mode is Mode.OFFBOARD and scene.commander.armed:
                self._check_no_return_to_offboard()
            self._taken_s = None

    def _check_no_return_to_offboard(self):
        if self.scene.order is None:
            raise ViolationError('pilot', 'the stream took the vehicle back from a failsafe')

    def on_state(self, state):
        scene = self.scene
        self._mode_shown = state.mode
        if self._taken_s is None or self._shown or not state.connected:
            return
        failsafe = state.system_status in (SystemStatus.FAILSAFE, SystemStatus.TERMINATED)
        sent_after = scene.now_s >= self._taken_s + scene.delay_s - 1e-6
        if sent_after and (failsafe if scene.hands is Hands.FAILSAFE else self._names_mode(state)):
            self._shown = True
            order = self._interrupted
            if order and not order.ended and scene.link_is_good and not scene.delay_s:
                self.blind_windows_s.append(scene.now_s - self._taken_s)

    def _names_mode(self, state):
        return state.armed and state.mode == self.scene.commander.mode.value

    def on_stop(self):
        self._may_pause_until_s = self.scene.now_s + 10

    def on_command(self, command):
        scene = self.scene
        if isinstance(command, commands.SetMode):
            self._asked_s[command.mode] = scene.now_s
        if isinstance(command, commands.Arm | commands.TakeOff | commands.Transition):
            self._ack_due_s = scene.now_s + 2 * scene.delay_s
        if isinstance(command, _CHANGES_MODE):
            self._mode_sent_s = scene.now_s
        if scene.hands not in _OTHERS or self._taken_s is None or not isinstance(command, _STEERS):
            return
        if scene.hands is Hands.MISSION and scene.now_s < self._may_pause_until_s:
            return
        # Asking for a fresh state first leaves only that message's round trip.
        could_ask = not scene.delay_s or scene.now_s - self._taken_s > 2 * scene.delay_s + 0.06
        if self._shown or (isinstance(command, _CHANGES_MODE) and could_ask):
            raise ViolationError('pilot', f'{command} was sent while {scene.hands.value} had it')
        if isinstance(command, _CHANGES_MODE):
            self._crossed()

    def on_end(self, order):
        scene = self.scene
        if order is not self._interrupted or not self._shown or not scene.link_is_good:
            return
        wanted = Outcome.FAILSAFE if scene.hands is Hands.FAILSAFE else Outcome.TAKEN_OVER
        if order.ended.outcome is not wanted and scene.commander.armed:
            raise ViolationError('outcome', f'{order.ended.outcome.value} for {wanted.value}')


class Commands(Rule):
    """No command is sent without a reason, or where it is dangerous."""

    def on_command(self, command):
        scene = self.scene
        if isinstance(command, commands.Arm) and not command.armed and scene.body.up_m > 0.3:
            raise ViolationError('disarm', f'asked at a height of {scene.body.up_m:.1f} m')
        if isinstance(command, commands.TakeOff) and scene.body.up_m > 0.3:
            raise ViolationError('envelope', 'a takeoff was sent in the air')
        arms = command == commands.Arm(armed=True)
        if (arms or isinstance(command, commands.TakeOff)) and scene.order is None:
            raise ViolationError('unordered', f'{command} was sent with no plan')
        if arms:
            notes = scene.order.notes
            notes['armings'] = notes.get('armings', 0) + 1
            if notes['armings'] > sum(a.type in {*MOVES, 'mission'} for a in scene.order.actions):
                raise ViolationError('unordered', 'the bridge armed again by itself')
        offboard = command == commands.SetMode(Mode.OFFBOARD.value)
        if offboard and scene.site.scenario.px4_parameters == 'stock':
            raise ViolationError('pilot', 'Offboard was asked for, where the sticks are ignored')


class StopPath(Rule):
    """With no heartbeat a move ends, and later, as at the battery floor, the vehicle comes down."""

    def __init__(self, scene):
        super().__init__(scene)
        self._responsible = None  # the client whose plan was flown last
        self._beat_s = {}
        self._battery_heeded = False  # the bridge acts on the floor once in a flight
        self._due_since_s = None

    def on_start(self, order):
        if order.goal.client_id in self.scene.rig.beating:
            if self._responsible is None or not kinds(order) <= HOLDS:
                self._responsible = order.goal.client_id
        elif not order.goal.client_id and not order.notes.get('laid'):
            order.notes['laid'] = True
            self._battery_heeded |= (
                self.scene.commander.battery <= self.scene.settings.battery_floor
            )
            self._responsible = None  # the bridge has acted, and the operator may overrule it
            if not self._fallback_is_due(early_s=1.0, above=0.02):
                raise ViolationError('unordered', 'the bridge started a plan for no reason')

    def _silence_s(self, client_id):
        return self.scene.now_s - self._beat_s.get(client_id, self.scene.now_s)

    def _fallback_is_due(self, early_s, above):
        scene, settings = self.scene, self.scene.settings
        silences_s = [self._silence_s(client_id) for client_id in self._beat_s]
        low = scene.commander.battery <= settings.battery_floor + above
        silence_s = max(silences_s) if early_s else self._silence_s(self._responsible)
        return silence_s > settings.fallback_after_s - early_s or (
            low and (bool(early_s) or not self._battery_heeded)
        )

    def on_glance(self):
        scene, order = self.scene, self.scene.order
        for client_id in scene.rig.beating:
            self._beat_s[client_id] = scene.now_s
        self._battery_heeded &= scene.commander.armed
        if scene.hands is not Hands.BRIDGE or not scene.commander.armed or scene.closing:
            self._responsible = None
        if order and self._silence_s(order.goal.client_id) > 0:
            order.disturbed |= not kinds(order) <= {'land', 'return_home'}
        if (
            order
            and self._silence_s(order.goal.client_id) > scene.settings.heartbeat_timeout_s + 0.3
        ):
            step = order.actions[scene.rig.steps_done() :][:1]
            if step and step[0].type in MOVES:
                raise ViolationError('heartbeat', 'a move goes on with no one able to stop it')
        self._check_fallback()

    def _check_fallback(self):
        scene = self.scene
        coming_down = scene.commander.mode in (Mode.LAND, Mode.RETURN) or (
            scene.order and kinds(scene.order) & {'land', 'return_home'}
        )
        able = scene.in_control and scene.under_way and scene.px4.airframe.hovers
        if not (self._responsible and able and self._fallback_is_due(0, -0.01)) or coming_down:
            self._due_since_s = None
        elif self._due_since_s is None:
            self._due_since_s = scene.now_s
        elif scene.now_s - self._due_since_s > 4:
            raise ViolationError('fallback', 'the vehicle stays up with no operator or no charge')

    def on_fault(self, fault, mode_before):
        if fault is None or isinstance(fault, faults.PilotMode | faults.Sticks):
            self._responsible = None
