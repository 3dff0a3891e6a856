"""The model against recorded runs of real PX4: same answers, times and distances within 25%."""

import math
from itertools import pairwise

import pytest

from test.sim.recordings import PARAMETERS, RUNS
from test.sim.replay import replay
from voice_intent.sim.airframes import parameters_for
from voice_intent.sim.scenario import Scenario

TOLERANCE = 0.25
# No tolerance is finer than the recording: its sampling periods, and its estimate's wander.
SAMPLING_S = {'armed': 1.05, 'system_status': 1.05, 'landed_state': 0.3, 'vtol_state': 0.3}
MODE_SAMPLING_S = 0.15
BY_HEARTBEAT = ('armed', 'system_status')
WANDER_M = 1.5
WING_WANDER_M = 5.0  # the recorded plane circles up to 5 m below its height
DRIFT_M_S = 0.35


def differences(run, replayed):
    acks = [sent['ack'] for sent in run['sent'] if 'ack' in sent]
    if replayed.acks != acks:
        yield f'acknowledgements {replayed.acks}, recorded {acks}'
    for name in sorted({*run['seen'], *replayed.seen}):
        yield from sequence_differences(run, name, replayed.seen.get(name, []))
    # A leg runs from one input to the next.
    ends_s = sorted({0, len(run['track']) - 1, *(round(sent['t']) for sent in run['sent'])})
    on_wing = run['vehicle_class'] == 'fixed_wing' or 'vtol_state' in run['seen']
    for start_s, end_s in pairwise(ends_s):
        real, model = (leg_of(track, start_s, end_s) for track in (run['track'], replayed.track))
        if on_wing:
            found = circling_differences(real, model)
        else:
            adrift_s = seconds_adrift(run, end_s)
            found = [
                *track_differences(*([at[0] for at in leg] for leg in (real, model)), adrift_s),
                *track_differences(*([at[1] for at in leg] for leg in (real, model))),
            ]
        yield from (f'from {start_s} s, {difference}' for difference in found)


def sequence_differences(run, name, model):
    real = run['seen'].get(name, [])
    if name in BY_HEARTBEAT:
        model = lasting(model, run['duration_s'], len(real))
    if [value for _, value in model] != [value for _, value in real]:
        yield f'{name} went {model}, recorded {real}'
        return
    for (model_s, value), (real_s, _) in zip(model, real, strict=True):
        # A time counts from the last input that came before it in both runs.
        causes_s = [sent['t'] for sent in run['sent'] if sent['t'] <= min(model_s, real_s)]
        took_s = real_s - max(causes_s, default=0)
        if abs(model_s - real_s) > max(TOLERANCE * took_s, SAMPLING_S.get(name, MODE_SAMPLING_S)):
            yield f'{name} became {value} at {model_s:.2f} s, recorded {real_s} s'


def lasting(changes, end_s, recorded_count):
    """Drop what a heartbeat could miss: brief episodes, and a change in the last second."""
    kept = []
    for (at_s, value), (until_s, _) in pairwise([*changes, [math.inf, None]]):
        missed = until_s - at_s < 0.7 or (at_s > end_s - 1 and len(kept) >= recorded_count)
        if not missed and not (kept and kept[-1][1] == value):
            kept.append([at_s, value])
    return kept


def leg_of(track, start_s, end_s):
    """Return, for each second, the level and the upward displacement since the start."""
    north_0, east_0, up_0 = track[start_s]
    points = track[start_s : end_s + 1]
    return [(complex(north - north_0, east - east_0), up - up_0) for north, east, up in points]


def seconds_adrift(run, end_s):
    """Return the time so far in Position mode with no sticks, where nothing holds the position."""
    if any(sent['do'] == 'centre_sticks' for sent in run['sent']):
        return 0
    changes = [*run['seen'].get('mode', []), [math.inf, None]]
    return sum(
        max(0, min(to_s, end_s) - from_s)
        for (from_s, mode), (to_s, _) in pairwise(changes)
        if mode == 'POSCTL'
    )


def track_differences(real, model, adrift_s=0):
    """Each second, be within 25% of the leg's length, or on the track within 25% of the time."""
    noise_m = WANDER_M + DRIFT_M_S * adrift_s
    allowed_m = max(TOLERANCE * max(map(abs, real)), noise_m)
    for second, at in enumerate(model):
        around = real[math.ceil(second * (1 - TOLERANCE)) : int(second * (1 + TOLERANCE)) + 1]
        if abs(at - real[second]) > allowed_m and all(abs(at - near) > noise_m for near in around):
            yield f'after {second} s it is at {at:.1f} m, recorded {real[second]:.1f} m'


def circling_differences(real, model):
    """Compare extents only, because a small error of speed soon puts circles out of phase."""
    measures = {
        'furthest': lambda leg: max(abs(level) for level, _ in leg),
        'flown': lambda leg: sum(abs(b[0] - a[0]) for a, b in pairwise(leg)),
        'highest': lambda leg: max(up for _, up in leg),
        'lowest': lambda leg: min(up for _, up in leg),
    }
    for what, measure in measures.items():
        real_m, model_m = measure(real), measure(model)
        if abs(model_m - real_m) > max(TOLERANCE * abs(real_m), WING_WANDER_M):
            yield f'{what} is {model_m:.1f} m, recorded {real_m:.1f} m'


@pytest.mark.parametrize('run', RUNS, ids=lambda run: run['name'])
def test_a_recorded_run_replays_alike(run):
    assert list(differences(run, replay(run))) == []


@pytest.mark.parametrize(
    ('name', 'wrong'),
    [
        ('rtl_60m_from_5m', {'RTL_RETURN_ALT': 20.0}),
        ('land', {'MPC_LAND_SPEED': 0.3}),
        ('reposition', {'MPC_XY_CRUISE': 2.5}),
        ('offboard_loss', {'COM_OBL_RC_ACT': 5}),
        ('arm_idle', {'COM_DISARM_PRFLT': 5.0}),
        ('plane', {'NAV_LOITER_RAD': 50.0}),
        ('rover_v117', {'NAV_ACC_RAD': 8.0}),
    ],
)
def test_a_model_that_differs_is_found_out(name, wrong):
    [run] = [run for run in RUNS if run['name'] == name]
    assert list(differences(run, replay(run, wrong)))


@pytest.mark.parametrize('vehicle_class', PARAMETERS)
def test_stock_parameters_are_those_read_from_px4(vehicle_class):
    stock = parameters_for(Scenario(vehicle_class=vehicle_class, px4_parameters='stock'))
    # PX4's simulation start-up changes these four from the firmware's defaults.
    changed = {'COM_LOW_BAT_ACT', 'COM_RC_IN_MODE', 'SIM_BAT_DRAIN', 'SIM_BAT_MIN_PCT'}
    real = PARAMETERS[vehicle_class]
    names = (stock.keys() & real.keys()) - changed
    assert len(names) > 20
    assert {name: stock[name] for name in names} == {name: real[name] for name in names}
