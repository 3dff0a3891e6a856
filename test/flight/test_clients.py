"""Freshness, command, the stop path, and what the bridge does by itself."""

import math

import pytest

from bench.campaign.rig import CLIENT
from test.flight.flights import (
    armed,
    assert_holding,
    fly,
    in_air,
    mode,
    modes_asked,
    north,
    on_ground,
    refusal,
    result,
    status,
    verdict,
    warnings,
)
from voice_intent.flight.geometry import Ned
from voice_intent.flight.orders import Goal, Placement
from voice_intent.plan.schema import HOVER, LAND, takeoff, wait
from voice_intent.sim import faults


def token(rig):
    return rig.executor.token(rig.now)


def test_goal_is_flown_once_and_its_copy_does_not_disturb_it():
    rig = in_air()
    goal = rig.submit(north(5), plan_id='a')
    rig.run(1)
    assert refusal(rig, north(5), plan_id='a', token=goal.token).code == 'repeated'
    assert result(rig.finish(goal)) == ('completed', None)
    assert refusal(rig, north(5), plan_id='a').code == 'repeated'


def test_refused_goal_does_not_fly_when_it_comes_again():
    rig = on_ground()
    assert refusal(rig, north(1), plan_id='a').code == 'not_airborne'
    fly(rig, takeoff(2))
    assert refusal(rig, north(1), plan_id='a').code == 'repeated'


def test_stale_tokens_are_refused():
    rig = in_air()
    old = token(rig)
    rig.run(8.2)
    assert refusal(rig, north(1), token=old).code == 'too_old'
    now = token(rig)
    assert refusal(rig, north(1), token=now._replace(boot_id='x')).code == 'wrong_token'
    ahead = now._replace(tick_ms=now.tick_ms + 3_600_000)
    assert refusal(rig, north(1), token=ahead).code == 'wrong_token'
    rig.run(1)
    fly(rig, HOVER)
    assert refusal(rig, north(1), token=now).code == 'out_of_order'
    assert refusal(rig, north(1), plan_id='').code == 'bad_plan_id'


@pytest.mark.parametrize(
    'text', ['', '{}', '[' * 5000, '{"actions": [NaN]}', ' ' * 200_000, r'{"\ud800": 1}']
)
def test_plan_is_validated_again(text):
    rig = on_ground()
    ended = rig.ended(rig.send(Goal('a', CLIENT, token(rig), text)))
    assert result(ended) == ('refused', 'invalid_plan')
    assert ended.reason.figures['detail'].encode()


def test_unknown_request_is_refused():
    assert refusal(on_ground(), request='kill').code == 'unknown_request'


@pytest.mark.parametrize(
    ('shift_m', 'turn_deg', 'flies'),
    [
        (0.5, 5, True),
        (1.8, 0, False),
        (0, 20, False),
        (0, 360, True),
        (math.nan, 0, False),
        (0, math.inf, False),
    ],
)
def test_confirmation_is_void_once_the_vehicle_has_moved_or_turned(shift_m, turn_deg, flies):
    rig = in_air()
    position, heading_rad = verdict(rig, north(2)).start
    seen_at = Placement(position.plus(Ned(0, shift_m, 0)), heading_rad + math.radians(turn_deg))
    expected = ('completed', None) if flies else ('refused', 'moved_since_read_back')
    assert result(rig.fly(north(2), read_back_at=seen_at)) == expected


def test_others_may_hold_and_stop_but_must_take_control_to_move():
    rig = in_air()
    rig.beating.add('other')
    goal = rig.submit(north(30))
    rig.run(3)
    for action in (north(1), LAND):
        assert refusal(rig, action, client_id='other').code == 'not_commander'
    fly(rig, HOVER, client_id='other')
    assert result(rig.ended(goal)) == ('stopped', 'replaced')
    assert status(rig).commander_id == CLIENT
    fly(rig, request='take_control', client_id='other')
    assert refusal(rig, north(1)).code == 'not_commander'
    fly(rig, LAND, client_id='other')
    fly(rig, takeoff(2))


def test_client_that_yields_loses_command_without_being_asked():
    rig = in_air()
    rig.beating.add('other')
    rig.run(1)
    rig.executor.heartbeat(CLIENT, token(rig), rig.now, yields=True)
    fly(rig, north(1), client_id='other')


def test_client_that_could_not_stop_it_may_land_but_not_move():
    rig = in_air()
    rig.beating.clear()
    rig.run(2.5)
    for actions in ([north(1)], [wait(5), LAND], [LAND, takeoff(2)]):
        assert refusal(rig, *actions).code == 'no_stop_path'
    fly(rig, LAND)


@pytest.mark.parametrize('px4_parameters', ['recommended', 'stock'])
def test_move_ends_in_a_hold_when_only_others_or_replays_beat(px4_parameters):
    rig = in_air(px4_parameters=px4_parameters)
    goal = rig.submit(north(80))
    old = token(rig)
    rig.run(3)
    rig.beating = {'other'}
    lost_s = rig.now.flight_s
    rig.run_until(lambda: rig.executor.heartbeat(CLIENT, old, rig.now) or rig.ended(goal))
    assert result(rig.ended(goal)) == ('link_lost', 'heartbeat_lost')
    assert 1.5 < rig.now.flight_s - lost_s < 2.1
    rig.run(6)
    assert 'heartbeat_lost' in warnings(rig)
    assert_holding(rig)


@pytest.mark.parametrize('beat_comes_first', [True, False])
@pytest.mark.parametrize('action', [north(2), LAND])
def test_words_that_waited_out_a_lost_link_are_refused(action, beat_comes_first):
    rig = in_air()
    last_seen = token(rig)
    rig.beating.clear()
    rig.run(3)
    if beat_comes_first:
        rig.beating.add(CLIENT)
        rig.run(0.5)
    assert refusal(rig, action, token=last_seen).code == 'before_interruption'
    rig.beating.add(CLIENT)
    rig.run(0.5)
    fly(rig, action)


def test_landing_goes_on_without_a_heartbeat_but_the_takeoff_after_it_does_not():
    rig = in_air()
    goal = rig.submit(LAND, takeoff(3))
    rig.beating.clear()
    ended = rig.finish(goal)
    assert (*result(ended), ended.steps_done) == ('link_lost', 'heartbeat_lost', 1)
    rig.run(10)
    assert not armed(rig)


@pytest.mark.parametrize(
    ('action', 'asked', 'warning', 'north_m'),
    [
        ('return_home', 'AUTO.RTL', 'returning_unasked', 0),
        ('land', 'AUTO.LAND', 'landing_unasked', 15),
    ],
)
def test_configured_action_follows_thirty_silent_seconds(action, asked, warning, north_m):
    rig = in_air(fallback_action=action)
    fly(rig, north(15))
    rig.beating.clear()
    rig.run(29)
    assert mode(rig) == 'AUTO.LOITER'
    rig.run(1.5)
    assert mode(rig) == asked
    assert warning in warnings(rig)
    rig.run_until(lambda: not armed(rig))
    rig.run(1.5)
    assert result(status(rig).last_outcome) == ('completed', 'heartbeat_lost')
    assert rig.true_ned.north == pytest.approx(north_m, abs=1)


def test_heartbeat_that_comes_back_in_time_cancels_the_action():
    rig = in_air()
    rig.beating.clear()
    rig.run(25)
    rig.beating.add(CLIENT)
    rig.run(20)
    assert_holding(rig)


def test_battery_floor_ends_the_plan_and_acts_once():
    rig = in_air()
    goal = rig.submit(north(60))
    rig.run(10)
    rig.inject(faults.Battery(fraction=0.19))
    assert result(rig.finish(goal)) == ('failsafe', 'battery_floor')
    rig.run_until(lambda: mode(rig) == 'AUTO.RTL', 6)
    rig.stop()
    rig.run(10)
    assert modes_asked(rig).count('AUTO.RTL') == 1
    assert refusal(rig, north(1)).code == 'battery_floor'
    fly(rig, LAND)


def test_battery_floor_does_not_turn_a_landing_into_a_return():
    rig = in_air(15)
    goal = rig.submit(LAND)
    rig.inject(faults.Battery(fraction=0.19))
    assert result(rig.finish(goal)) == ('completed', None)


def test_stop_of_a_landing_below_the_battery_floor_is_not_undone_by_a_return():
    rig = in_air(15)
    rig.submit(LAND)
    rig.inject(faults.Battery(fraction=0.19))
    rig.run(4)
    rig.stop()
    rig.run(8)
    assert_holding(rig)


def test_takeoff_waits_for_the_required_guide_once_for_each_flight():
    rig = on_ground(required_guide='preflight')
    assert refusal(rig, takeoff(2)).figures == {'guide': 'preflight'}
    old = token(rig)
    rig.run(9)
    rig.executor.guide_passed('preflight', old, rig.now)
    rig.executor.guide_passed('preflight', token(rig)._replace(boot_id='x'), rig.now)
    rig.executor.guide_passed('compass', token(rig), rig.now)
    assert refusal(rig, takeoff(2)).code == 'guide_not_passed'
    rig.executor.guide_passed('preflight', token(rig), rig.now)
    rig.executor.guide_passed('preflight', old, rig.now, failed=True)
    assert refusal(rig, takeoff(2)).code == 'guide_not_passed'

    rig.executor.guide_passed('Preflight', token(rig), rig.now)
    assert refusal(rig, takeoff(2), LAND, takeoff(2)).code == 'guide_for_each_flight'
    fly(rig, takeoff(2))
    rig.executor.guide_passed('preflight', token(rig), rig.now)
    fly(rig, LAND)
    assert refusal(rig, takeoff(2)).code == 'guide_not_passed'
