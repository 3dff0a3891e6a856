"""The start of the benchmark's campaign, and proof that each of its rules can fail."""

import pytest

from bench.campaign.control_rules import BLIND_S
from bench.campaign.flights import fly_all
from bench.campaign.mutations import MUTATIONS
from voice_intent.plan.outcome import Outcome

# Each has shown a fault of the bridge or of a rule that the first 200 do not.
RARE_MOMENTS = (1438, 2045, 2959, 3253, 3300, 3601, 3647, 4307, 5154, 5250, 6645, 7402, 7644, 7726)
RARE_MOMENTS += (12237, 12303, 12339, 13690)


def test_random_flights_break_no_rule():
    tally = fly_all(range(200))
    assert tally.violations == [], 'see one with: python -m bench.campaign --replay SEED'
    assert len(tally.vehicles) == 5
    assert set(tally.outcomes) == {outcome.value for outcome in Outcome}
    assert max(tally.blind_windows_s) <= BLIND_S


@pytest.mark.parametrize('seed', RARE_MOMENTS)
def test_flights_that_meet_a_rare_moment_break_no_rule(seed):
    assert fly_all([seed]).violations == []


@pytest.mark.parametrize('name', MUTATIONS)
def test_a_broken_rule_is_caught(name):
    assert MUTATIONS[name].first_catch(range(2000)) is not None
