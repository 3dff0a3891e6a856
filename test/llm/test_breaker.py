import pytest

from voice_intent.llm.breaker import Breaker
from voice_intent.llm.service import Fault, LlmError

DOWN = LlmError('is down', Fault.TIMED_OUT)


class Clock:
    now_s = 100.0

    def __call__(self):
        return self.now_s


def assert_pauses_for(breaker, clock, pause_s):
    clock.now_s += pause_s - 1
    with pytest.raises(LlmError, match=r'is down \(next try in 1 s\)') as raised:
        breaker.check()
    assert raised.value.fault is Fault.TIMED_OUT
    clock.now_s += 1
    breaker.check()


def test_the_pause_doubles_to_a_limit_and_a_success_resets_it():
    breaker = Breaker(clock := Clock())
    for pause_s in (30, 60, 120, 120):
        breaker.trip(DOWN)
        assert_pauses_for(breaker, clock, pause_s)
    breaker.reset()
    breaker.trip(DOWN)
    assert_pauses_for(breaker, clock, 30)


def test_calls_that_fail_together_count_once():
    breaker = Breaker(clock := Clock())
    for _ in range(5):
        breaker.trip(DOWN)
    assert_pauses_for(breaker, clock, 30)


@pytest.mark.parametrize(('asked_s', 'pause_s'), [(21, 21), (86_400, 120)])
def test_the_server_may_name_the_pause(asked_s, pause_s):
    breaker = Breaker(clock := Clock())
    breaker.trip(DOWN, asked_s)
    assert_pauses_for(breaker, clock, pause_s)
