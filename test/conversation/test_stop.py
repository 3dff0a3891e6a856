"""Stop needs nothing, drops everything pending, and is reported truthfully."""

import pytest

from test.conversation.talk import IN_THE_AIR
from voice_intent.conversation import stopping
from voice_intent.conversation.messages import Urgency
from voice_intent.plan.outcome import Reason
from voice_intent.plan.schema import LAND


@pytest.fixture
def landing(make_talk):
    talk = make_talk(**IN_THE_AIR)
    talk.bridge.keeps_flying = True
    talk.say('land')
    return talk


@pytest.mark.parametrize(
    'heard', [{}, {'token': None}, {'client_id': 'bystander'}, {'unsure': True}, {'trace_id': 't0'}]
)
def test_any_stop_stops(landing, heard):
    landing.start('停', **heard)
    assert landing.outcomes == [('stopped', '')]


@pytest.mark.parametrize('text', ["don't land", '别降落', 'cancel'])
def test_calling_off_the_running_plan_stops_it(landing, text):
    assert [reply.kind for reply in landing.say(text)] == ['outcome']
    assert landing.outcomes == [('stopped', '')]


@pytest.mark.parametrize(
    ('command', 'words'),
    [
        ('climb to 9 metres', '别升了'),
        ('land', "don't descend"),
        ('return home', "don't go any further"),
        ('orbit here, radius 5 m', '别往前了'),
    ],
)
def test_forbidding_a_move_stops_whatever_moves_the_vehicle(make_talk, command, words):
    talk = make_talk(**IN_THE_AIR)
    talk.bridge.keeps_flying = True
    talk.say(command)
    talk.say(words)
    assert talk.outcomes == [('stopped', '')]


@pytest.mark.parametrize('text', ["don't take off", '不要停', 'how high are we'])
def test_other_words_do_not(landing, text):
    landing.say(text)
    assert landing.bridge.stops == []


def test_a_forbidden_landing_stops_before_the_rest_is_judged(landing):
    assert landing.say('别降落，往上飞两米')[-1].kind == 'read_back'
    assert landing.outcomes == [('stopped', '')]


def test_a_partial_transcript_can_only_stop(make_talk):
    talk = make_talk(**IN_THE_AIR)
    talk.start('forward 5 metres', final=False)
    talk.start('stop', final=False)
    assert [stop.final for stop in talk.bridge.stops] == [False]
    assert (talk.bridge.flown, talk.replies) == ([], [])


def test_words_after_a_stop_need_confirming(make_talk):
    talk = make_talk(**IN_THE_AIR)
    assert [reply.kind for reply in talk.say('停，然后降落')] == ['stop', 'read_back']
    # The voice node's own stop for the same words may come late.
    talk.bridge.count_stop('t0')
    talk.call(talk.router.stopped, 't0')
    talk.call(talk.router.observe, talk.bridge.now)
    assert talk.bridge.flown == []
    talk.say('确认')
    assert talk.bridge.flown == [(LAND,)]
    assert talk.bridge.goals[0][1] == talk.bridge.now.token


@pytest.mark.parametrize('learned_from', ['words', 'topic', 'status'])
def test_anyones_stop_drops_a_waiting_plan(make_talk, learned_from):
    talk = make_talk()
    talk.say('take off')
    if learned_from == 'words':
        talk.say('stop', client_id='bystander')
    elif learned_from == 'topic':
        talk.call(talk.router.stopped, '')
    else:
        talk.bridge.count_stop('')
        talk.call(talk.router.observe, talk.bridge.now)
    talk.say('confirm')
    assert (talk.bridge.flown, talk.outcomes) == ([], [('stopped', 'not_started')])


def test_a_confirmation_that_races_a_stop_carries_the_old_count(make_talk):
    talk = make_talk()
    talk.say('take off')
    talk.bridge.count_stop('elsewhere')
    talk.say('confirm')
    assert talk.bridge.goals[0][1].stop_count == 0


def test_a_declined_stop_says_why(make_talk):
    talk = make_talk(last_stop_declined=True, last_stop_reason=Reason('control_pilot'))
    [reply] = talk.say('stop')
    assert reply.text == 'I did not stop it. The pilot has control.'


def test_an_unanswered_stop_is_never_called_done(make_talk, monkeypatch):
    monkeypatch.setattr(stopping, '_ACKNOWLEDGE_WITHIN_S', 0.01)
    talk = make_talk(**IN_THE_AIR)
    talk.bridge.answers_stops = False
    [reply] = talk.say('stop')
    assert (reply.urgency, 'sticks' in reply.text) == (Urgency.WARNING, True)
