import pytest
from hypothesis import given
from hypothesis import strategies as st

from voice_intent.sim.pacing import Pace, Pacer

STEP_S = 0.05


def step_times_s(speed, paces):
    pacer, times_s = Pacer(speed, STEP_S, 0.0), []
    for pace in paces:
        times_s.append(pacer.next_step_at_s(pace))
        pacer.record_step(pace, times_s[-1])
    return times_s


@pytest.mark.parametrize(
    ('speed', 'pace', 'took_s'),
    [(20, Pace.FAST, 0.25), (20, Pace.REAL_TIME, 5), (1, Pace.FAST, 5), (0.5, Pace.REAL_TIME, 10)],
)
def test_five_simulated_seconds(speed, pace, took_s):
    assert step_times_s(speed, [pace] * 100)[-1] == pytest.approx(took_s)


def test_it_waits_three_seconds_at_most_and_then_keeps_to_real_time():
    *_, before_s, waited_s, next_s = step_times_s(20, [Pace.FAST] * 1000 + [Pace.WAITING] * 2)
    assert (waited_s - before_s, next_s - waited_s) == pytest.approx((3, STEP_S))


@given(st.floats(1, 100), st.lists(st.sampled_from(Pace), max_size=200), st.integers(0, 7))
def test_a_stalled_process_misses_no_more_than_in_real_time(speed, before, unnoticed):
    times_s = step_times_s(
        speed, [*before, Pace.FAST, *[Pace.FAST] * unnoticed, *[Pace.WAITING] * 20]
    )
    stalled_s = times_s[-1] - times_s[len(before)]
    assert stalled_s >= (unnoticed + 20) * STEP_S - 1e-6


def test_its_own_stall_is_not_made_up_in_a_burst():
    pacer = Pacer(1, STEP_S, 0.0)
    pacer.record_step(Pace.FAST, 10.0)
    pacer.record_step(Pace.FAST, 10.0)
    assert pacer.next_step_at_s(Pace.FAST) > 10
