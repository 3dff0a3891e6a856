"""Flies seeded flights and adds up what happened."""

import traceback
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from bench.campaign.control_rules import OthersWin
from bench.campaign.referee import RefereedRig
from bench.campaign.scene import ViolationError
from bench.campaign.sites import draw_site
from bench.campaign.story import Story


@dataclass
class Tally:
    flights: int = 0
    simulated_s: float = 0.0
    violations: list = field(default_factory=list)  # seed, rule, message
    vehicles: Counter = field(default_factory=Counter)
    outcomes: Counter = field(default_factory=Counter)
    blind_windows_s: list = field(default_factory=list)
    crossings: int = 0

    def add(self, other):
        for name, value in vars(other).items():
            setattr(self, name, getattr(self, name) + value)


def fly(seed, log=None, favourite=None):
    """Fly one flight, up to its first violation."""
    random = Random(seed)
    site = draw_site(random)
    if log:
        log(site)
    rig, tally = RefereedRig(site, log), Tally(flights=1)
    try:
        Story(rig, random, favourite).play()
    except ViolationError as violation:
        rig.note('VIOLATION', violation)
        tally.violations.append((seed, violation.rule, str(violation)))
    except Exception as error:  # a crash of the bridge must not hide the other flights
        rig.note(traceback.format_exc())
        tally.violations.append((seed, 'crash', f'crash: {error!r}'))
    tally.simulated_s = rig.px4.now_s
    tally.vehicles[site.scenario.vehicle_class] += 1
    tally.outcomes.update(o.ended.outcome.value for o in rig.orders.values() if o.ended)
    tally.blind_windows_s = rig.rules[OthersWin].blind_windows_s
    tally.crossings = rig.rules[OthersWin].crossings
    return tally


def fly_all(seeds):
    total = Tally()
    for seed in seeds:
        total.add(fly(seed))
    return total
