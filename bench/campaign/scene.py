"""What is really going on in a flight, worked out from the simulator and never from the bridge."""

import math
from dataclasses import dataclass, field
from enum import Enum

from voice_intent.sim import faults
from voice_intent.sim.mavlink import STICK_MODES, Mode, VtolState

# How long after a trouble has ended the bridge may still be recovering from it.
_LINK_RECOVERY_S, _ESTIMATE_RECOVERY_S, _ACK_RECOVERY_S = 4.0, 3.0, 7.0
_GUST_S = 20.0
_PARAMETER_POLL_S = 2.0


class ViolationError(Exception):
    def __init__(self, rule, detail):
        super().__init__(f'{rule}: {detail}')
        self.rule = rule


class Hands(Enum):
    BRIDGE = 'the bridge'
    PILOT = 'the pilot'
    MISSION = 'a mission'
    FAILSAFE = 'a failsafe'
    UNCLEAR = 'no one in particular'  # while changing hands, or when PX4 resumes an old mode


@dataclass(eq=False)
class Order:
    """A goal, with what the campaign knows about it."""

    goal: object
    actions: tuple
    sent_s: float
    flaw: str | None = None  # why it must not be flown, whatever it asks
    started: bool = False
    ended: object = None
    disturbed: bool = False  # something that may rightly end it has happened
    notes: dict = field(default_factory=dict)


class Scene:
    def __init__(self, site, rig):
        self.site, self.settings, self.rig = site, site.settings, rig
        self.px4, self.body, self.commander = rig.px4, rig.body, rig.px4.commander
        self.hands, self.hands_since_s = Hands.BRIDGE, 0.0
        self.home_m = 0j
        self.came_from = None  # where the last plan began, if it only moved and was completed
        self.marked = set()
        self.order = None  # the one that is being flown
        self.link_trouble_until_s = self.estimate_trouble_until_s = self.gusty_until_s = 0.0
        self.jumped_m = 0.0
        self.estimate_drifted = False
        self.impaired = False  # for good, so that plans may be refused or fail
        self.closing = False
        self.last_fault_s = self._flying_at_s = -math.inf
        self._pilot_chose = None
        self._pilot_acted_s = -math.inf
        self._parameters_missing_s = 0.0
        self._was_on_wing, self._form_changed_s = self.on_wing, -math.inf

    @property
    def now_s(self):
        return self.px4.now_s

    @property
    def delay_s(self):
        return self.rig.mavros.link.delay_s

    @property
    def on_surface(self):
        return self.px4.airframe.on_surface

    @property
    def on_wing(self):
        return (self.px4.airframe.has_wing and not self.px4.airframe.hovers) or (
            self.px4.vtol_state not in (VtolState.UNDEFINED, VtolState.MC)
        )

    @property
    def under_way(self):
        return self.commander.armed if self.on_surface else self.body.up_m > 0

    @property
    def speed_m_s(self):
        return math.hypot(abs(self.body.velocity_m_s), self.body.climb_m_s)

    @property
    def blur_m(self):
        """How wrong a distance can be that is right by the vehicle's own estimate."""
        return 2 * self.site.scenario.wander_m

    @property
    def windy(self):
        return bool(self.px4.wind_m_s)

    @property
    def link_is_good(self):
        return self.now_s >= self.link_trouble_until_s

    @property
    def in_control(self):
        """Whether the bridge has the vehicle, and all that it needs to steer it."""
        return (
            self.hands is Hands.BRIDGE
            and self.link_is_good
            and self.now_s >= self.estimate_trouble_until_s
        )

    @property
    def healthy(self):
        """Whether there is no excuse for refusing or failing a sound plan."""
        return (
            self.in_control
            and self.now_s - self.hands_since_s > 1.5 + self.delay_s
            and self.now_s >= self.gusty_until_s
            and not (self.impaired or self.closing)
        )

    @property
    def is_between_states(self):
        """Whether the bridge may rightly be unsure that the vehicle is under way."""
        if self.on_surface:  # disarmed, a rover rolls on
            just_armed = self.now_s - self.commander.armed_at_s < 0.15 + self.delay_s
            return just_armed if self.commander.armed else self.speed_m_s > 0.3
        # PX4 says "in the air" for seconds before lift-off and after touchdown.
        recently_flying = self.now_s - self._flying_at_s < 0.3 + self.delay_s
        return recently_flying and self.body.up_m < 0.3 + self.blur_m

    @property
    def is_between_forms(self):
        """Whether a VTOL has begun or ended its flight on the wing, and cannot have said so."""
        just_changed = self.now_s - self._form_changed_s < 0.3 + self.delay_s
        return just_changed or self.on_wing != self._was_on_wing

    @property
    def knows_it_is_down(self):
        """Whether the bridge can tell that a vehicle which PX4 counts as flying has not lifted."""
        own_takeoff = max(self.hands_since_s, self._pilot_acted_s) <= self.commander.armed_at_s
        return self.px4.drive.landed or (
            own_takeoff and self.blur_m + self.estimate_error_m() < 0.3
        )

    @property
    def parameters_were_offered(self):
        """Whether MAVROS has had PX4's parameters for as long as the bridge takes to ask."""
        return self.now_s - self._parameters_missing_s > _PARAMETER_POLL_S

    def update(self):
        commander, mavros = self.commander, self.rig.mavros
        if self.body.up_m <= 0 and (not commander.armed or self.px4.drive.landed):
            self.home_m = self.body.position_m
        if self.on_surface and mavros.get_parameter('NAV_ACC_RAD') is None:
            self._parameters_missing_s = self.now_s
        if self.on_wing != self._was_on_wing:
            self._was_on_wing, self._form_changed_s = self.on_wing, self.now_s
        if not self.px4.drive.landed:
            self._flying_at_s = self.now_s
        if self.rig.executor is None or not mavros.running:
            self._trouble_link(_LINK_RECOVERY_S)
        elif any(mishap.count for mishap in mavros.link.mishaps):
            self._trouble_link(_ACK_RECOVERY_S)
        self._hand_to(self._whose())

    def _whose(self):
        commander = self.commander
        if commander.failsafe or commander.killed_at_s is not None:
            return Hands.FAILSAFE
        if commander.mode is not self._pilot_chose:
            self._pilot_chose = None
        if not commander.armed or commander.mode is Mode.HOLD:
            return Hands.BRIDGE
        if self.hands is Hands.UNCLEAR and self.order:
            return Hands.BRIDGE if commander.mode is Mode.OFFBOARD else Hands.UNCLEAR
        if commander.mode is Mode.MISSION:
            return Hands.MISSION
        if commander.mode in STICK_MODES or self._pilot_chose:
            return Hands.PILOT
        return Hands.BRIDGE if self.hands is Hands.BRIDGE else Hands.UNCLEAR

    def _hand_to(self, hands):
        if hands is not self.hands:
            self.hands, self.hands_since_s = hands, self.now_s
            if hands is Hands.FAILSAFE:
                self.disturb()

    def let_go(self):
        """Note that the vehicle is changing hands at the bridge's own wish, or has no bridge."""
        if self.commander.armed and self.hands is not Hands.FAILSAFE:
            self._hand_to(Hands.UNCLEAR)

    def disturb(self):
        if self.order:
            self.order.disturbed = True

    def _trouble_link(self, seconds):
        self.link_trouble_until_s = max(self.link_trouble_until_s, self.now_s + seconds)

    def note_fault(self, fault, mode_before):
        """Work out what a fault that has just been injected excuses."""
        self.last_fault_s, self.came_from = self.now_s, None
        self.disturb()
        match fault:
            case faults.PilotMode() if self.commander.mode is not mode_before:
                self._pilot_chose, self._pilot_acted_s = self.commander.mode, self.now_s
            case faults.LinkLoss() | faults.MavrosRestart():
                self._trouble_link(fault.seconds + _LINK_RECOVERY_S)
            case faults.ModeServiceHang():
                self._trouble_link(fault.seconds + _ACK_RECOVERY_S)
            case faults.LinkDelay():
                self._trouble_link(1.0)
            case faults.PositionLoss():
                self.estimate_trouble_until_s = self.now_s + fault.seconds + _ESTIMATE_RECOVERY_S
                self.estimate_drifted |= not fault.global_only
            case faults.PositionJump():
                self.estimate_trouble_until_s = self.now_s + 2 * _ESTIMATE_RECOVERY_S
                self.estimate_drifted = True
            case faults.Wind():
                self.gusty_until_s = self.now_s + _GUST_S
            case (
                faults.Battery() | faults.SensorFailure() | faults.Grounded() | faults.KillSwitch()
            ):
                self.impaired = True
        self.update()

    def estimate_error_m(self):
        """Return how far jumps and blind drift may have moved the estimate from the truth."""
        if not self.estimate_drifted:
            return 0.0
        scenario, estimator = self.site.scenario, self.px4.estimator
        start_m = complex(scenario.start_north_m, scenario.start_east_m)
        error_m = math.hypot(
            abs(estimator.position_m - start_m - self.body.position_m),
            estimator.up_m - scenario.start_up_m - self.body.up_m,
        )
        self.jumped_m = max(self.jumped_m, error_m)
        return self.jumped_m


class Rule:
    """Is told of everything that happens, and raises `ViolationError`."""

    def __init__(self, scene):
        self.scene = scene

    def on_order(self, order):
        """An order is about to be sent."""

    def on_answer(self, order):
        """The order has just been accepted or refused."""

    def on_start(self, order):
        """The bridge has laid a route for the order, perhaps not for the first time."""

    def on_end(self, order):
        """The order has its outcome."""

    def on_command(self, command):
        """The bridge is about to send a command."""

    def on_state(self, state):
        """The bridge is about to receive a `state`."""

    def on_stop(self):
        """The bridge is about to be told to stop."""

    def on_fault(self, fault, mode_before):
        """A fault has just been injected."""

    def on_step(self):
        """The vehicle has moved, and the bridge has not yet heard of it."""

    def on_glance(self):
        """Five times a second, for checks that need no more."""
