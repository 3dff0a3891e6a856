"""Each rule that the bridge enforces, broken in turn, to show that the campaign can fail."""

import inspect
from dataclasses import dataclass
from unittest.mock import patch

from bench.campaign.flights import fly
from voice_intent.flight import homeward, planner
from voice_intent.flight.admission import Admission
from voice_intent.flight.authority import Authority
from voice_intent.flight.braking import Brakes
from voice_intent.flight.clients import Clients
from voice_intent.flight.envelope import Envelope
from voice_intent.flight.freshness import Freshness
from voice_intent.flight.helm import Helm
from voice_intent.flight.manoeuvres import Manoeuvres
from voice_intent.flight.moves import Moves
from voice_intent.flight.px4_parameters import Px4Parameters
from voice_intent.flight.ramp import Ramp
from voice_intent.flight.supervisor import Supervisor
from voice_intent.flight.tasks import Tasks
from voice_intent.flight.vehicle import Vehicle
from voice_intent.flight.walk import Walk


@dataclass(frozen=True)
class Mutation:
    """Replaces methods of one class. With no replacement given, they do nothing."""

    owner: type
    methods: str
    caught_as: str  # the rules, any one of which may report it
    replacement: object = None

    def apply(self):
        names = self.methods.split()
        return patch.multiple(self.owner, **{n: self.replacement or self._idle(n) for n in names})

    def _idle(self, name):
        if inspect.isgeneratorfunction(getattr(self.owner, name)):
            return lambda *_, **__: iter(())
        return lambda *_, **__: None

    def is_caught_by(self, seed):
        with self.apply():
            violations = fly(seed).violations
        return any(rule in self.caught_as.split() for _, rule, _ in violations)


def _always(value):
    return lambda *_, **__: value


def _jump_to_the_end(ramp, _, at=Ramp.at):
    return at(ramp, ramp.duration_s)


def _ellipsoid_height(vehicle, point, amsl_m=Vehicle.amsl_m):
    return amsl_m(vehicle, point) + 47


def _report_twice(tasks, ended, report_end=Tasks.report_end):
    report_end(tasks, ended)
    report_end(tasks, ended)


MUTATIONS = {
    'no ceiling': Mutation(Envelope, 'above_ceiling', 'envelope'),
    'no floor': Mutation(Envelope, '_below_floor', 'envelope'),
    'no distance limit': Mutation(Envelope, '_too_far', 'envelope'),
    'no indoor box': Mutation(Envelope, 'outside_box', 'envelope'),
    'no fence': Mutation(Envelope, '_outside_fence', 'envelope'),
    'returns through a fence': Mutation(Envelope, 'way_home', 'envelope', _always([])),
    'circles are not checked': Mutation(Envelope, 'circle_breach', 'envelope'),
    'circles at any height': Mutation(Envelope, 'too_low_to_circle', 'envelope'),
    'returns through the ceiling': Mutation(
        homeward, '_px4_return_fits', 'envelope', _always(True)
    ),
    'no longest leg': Mutation(Walk, 'leg_too_long', 'envelope'),
    'no most steps': Mutation(Admission, '_too_many_steps', 'envelope'),
    'plans outlast the battery': Mutation(Admission, '_outlasts_battery', 'battery'),
    'takes off in the air': Mutation(planner, '_already_airborne', 'envelope'),
    'moves on the ground': Mutation(Walk, 'still_on_ground', 'envelope'),
    'any vehicle takes off': Mutation(planner, '_cannot_take_off', 'envelope'),
    'returns without a home': Mutation(homeward, '_without_home', 'envelope'),
    'flies without an estimate': Mutation(Walk, 'without_estimate', 'estimate'),
    'ignores a jump of the estimate': Mutation(Supervisor, '_watch_estimate', 'done'),
    'a stop does nothing': Mutation(Tasks, 'halt', 'stop'),
    'a stop does not brake': Mutation(Brakes, 'brake brake_at_once', 'stop'),
    'a stop leaves a takeoff armed': Mutation(Brakes, '_cancel_takeoff', 'stop'),
    'a stop interrupts a touchdown': Mutation(Brakes, 'touched_down', 'stop'),
    'disarms under way': Mutation(Admission, 'against_disarming', 'disarm'),
    'ignores a takeover': Mutation(Authority, 'taken_over', 'pilot'),
    'accepts plans while a pilot flies': Mutation(Admission, 'in_other_hands', 'pilot'),
    'takes control from a failsafe': Mutation(Admission, '_failsafe', 'pilot'),
    'changes mode on an old state': Mutation(Helm, 'fresh_state', 'pilot'),
    'waits for the next heartbeat': Mutation(Helm, 'poll_state', 'blind'),
    'uses Offboard on stock PX4': Mutation(Px4Parameters, 'against_offboard', 'pilot'),
    'flies a copy': Mutation(Freshness, '_repeated', 'fresh'),
    "flies another boot's goal": Mutation(Freshness, '_from_another_boot', 'fresh'),
    'flies what came before a stop': Mutation(Freshness, '_from_before_stop', 'fresh'),
    'flies a late goal': Mutation(Freshness, '_too_old', 'fresh'),
    'flies goals out of order': Mutation(Freshness, '_overtaken', 'fresh'),
    'ignores the place of the read-back': Mutation(Admission, '_moved_since', 'read-back'),
    'does not wait to arrive': Mutation(Moves, 'arrive', 'done'),
    'does not wait to land': Mutation(Manoeuvres, '_come_down', 'done'),
    'gives two outcomes': Mutation(Tasks, 'report_end', 'outcome', _report_twice),
    'does not ramp': Mutation(Ramp, 'at', 'smooth needless', _jump_to_the_end),
    'takes off to an ellipsoid height': Mutation(Vehicle, 'amsl_m', 'meant', _ellipsoid_height),
    'moves for a silent client': Mutation(Clients, 'without_stop_path', 'heartbeat'),
    'goes on without a heartbeat': Mutation(Tasks, 'has_stop_path', 'heartbeat', _always(True)),
    'obeys two clients': Mutation(Clients, 'commanded_by_another', 'command'),
    'never falls back on silence': Mutation(Supervisor, '_watch_silence', 'fallback'),
    'never falls back on a low battery': Mutation(Supervisor, '_watch_battery', 'fallback'),
    'rests in Offboard': Mutation(Brakes, 'rest', 'rest'),
    'shuts down without a word': Mutation(Tasks, 'hand_over_to_px4', 'shutdown'),
}


def first_catch(name, seeds):
    """Return the first seed that shows the mutation, and passes without it."""
    caught = (seed for seed in seeds if MUTATIONS[name].is_caught_by(seed))
    return next((seed for seed in caught if not fly(seed).violations), None)
