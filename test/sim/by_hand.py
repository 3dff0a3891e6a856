"""Flies the model directly through its MAVROS, as the recordings were flown."""

import math

from voice_intent.sim import messages
from voice_intent.sim.mavlink import Command
from voice_intent.sim.mavros import LONGEST_STEP_S, Mavros
from voice_intent.sim.scenario import Scenario

NAN = math.nan
NOWHERE = 2**31 - 1


class ByHand:
    """`stream` is a function of time that gives north and north speed, or None for no stream."""

    def __init__(self, parameters=None, *, warm=True, **scenario):
        self.mavros = Mavros(Scenario(**{'wander_m': 0} | scenario), parameters)
        self.px4, self.body = self.mavros.px4, self.mavros.px4.body
        self.heard, self.track, self.stream = [], [], None
        if warm:
            self.mavros.warm_up()

    @property
    def mode(self):
        return self.px4.commander.mode.value

    def run(self, seconds):
        for _ in range(round(seconds / LONGEST_STEP_S)):
            if self.stream:
                self.mavros.setpoint_raw(self.stream(self.px4.now_s))
            self.mavros.step(LONGEST_STEP_S)
            self.heard += [(self.px4.now_s, message) for message in self.mavros.take_messages()]
            self.track.append((self.body.position_m, self.body.velocity_m_s))

    def all(self, kind):
        return [message for _, message in self.heard if isinstance(message, kind)]

    def last(self, kind):
        return self.all(kind)[-1]

    def call(self, command, *params, **options):
        """Return the reply and how long it took."""
        replies, sent_s = [], self.px4.now_s
        self.mavros.command(command, params, lambda *reply: replies.append(reply), **options)
        while not replies:
            self.run(LONGEST_STEP_S)
        return *replies[0], round(self.px4.now_s - sent_s, 1)

    def take_off(self, height_m=10):
        assert self.call(Command.ARM, 1)[0]
        self.call(
            Command.TAKEOFF, 0, 0, 0, NAN, NAN, NAN, self.px4.scenario.ground_amsl_m + height_m
        )
        self.run(25)
        return self

    def reposition(self, by_m, *, p2=1, heading_rad=NAN, speed_m_s=2):
        estimator = self.px4.estimator
        place = [round(angle * 1e7) for angle in estimator.to_global(estimator.position_m + by_m)]
        self.mavros.command_int(Command.REPOSITION, [speed_m_s, p2, 0, heading_rad], *place, NAN)

    def ramp_north(self, length_m=10.0):
        """Enter Offboard, and start the recorded ramp: 2 m/s, at 1 m/s²."""
        self.freeze(self.px4.estimator.position_m.real)
        self.run(0.5)
        self.mavros.set_mode('OFFBOARD')
        start_m, start_s, end_s = (
            self.px4.estimator.position_m.real,
            self.px4.now_s,
            length_m / 2 + 2,
        )

        def stream(now_s):
            time_s = min(now_s - start_s, end_s)
            speed_m_s = min(time_s, 2, end_s - time_s)
            gone_m = 2 * time_s - 2
            if speed_m_s < 2:
                gone_m = time_s**2 / 2 if time_s < 2 else length_m - speed_m_s**2 / 2
            return self._target(start_m + gone_m, speed_m_s)

        self.stream = stream

    def freeze(self, north_m):
        self._east_m, self._up_m = self.px4.estimator.position_m.imag, self.px4.estimator.up_m
        self.stream = lambda _: self._target(north_m, 0)

    def _target(self, north_m, speed_m_s):
        position = self._east_m, north_m, self._up_m
        return messages.PositionTarget(1, 2496, position, (0, speed_m_s, 0), yaw=math.pi / 2)

    def furthest_north_m(self, seconds):
        start_m = self.body.position_m.real
        self.track.clear()
        self.run(seconds)
        return max(position_m.real for position_m, _ in self.track) - start_m
