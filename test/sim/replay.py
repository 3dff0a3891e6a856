"""Sends the model what real PX4 was sent, at the same times, and records it in the same way."""

import math
from dataclasses import dataclass, field

from voice_intent.sim.mavlink import Command, Mode
from voice_intent.sim.mavros import LONGEST_STEP_S, Mavros
from voice_intent.sim.messages import PositionTarget
from voice_intent.sim.scenario import Scenario

STEPS_PER_S = round(1 / LONGEST_STEP_S)


@dataclass
class Replay:
    acks: list = field(default_factory=list)
    seen: dict = field(default_factory=dict)
    track: list = field(default_factory=list)


def replay(run, overrides=None):
    north_m, east_m, up_m = run['track'][0]
    scenario = Scenario(
        vehicle_class=run['vehicle_class'],
        px4_release=run['px4'][:5],
        px4_parameters='stock',
        wander_m=0,
        ground_amsl_m=run['home_amsl_m'],
        start_north_m=north_m,
        start_east_m=east_m,
        start_up_m=up_m,
    )
    mavros = Mavros(scenario, run['parameters'] | (overrides or {}))
    mavros.warm_up()
    px4, result = mavros.px4, Replay()
    waiting, stream, stream_due_s = list(run['sent']), None, 0.0
    before = _readings(px4)
    for step in range(int(run['duration_s'] * STEPS_PER_S) + 1):
        now_s = step / STEPS_PER_S
        if step % STEPS_PER_S == 0:
            at = px4.estimator
            result.track.append([at.position_m.real, at.position_m.imag, at.up_m])
        while waiting and waiting[0]['t'] < now_s + LONGEST_STEP_S / 2:
            sent = waiting.pop(0)
            if sent['do'] == 'stream':
                stream, stream_due_s = sent, now_s + 1 / sent['hz']
                mavros.setpoint_raw(_setpoint(stream))
            elif sent['do'] == 'end_stream':
                stream = None
            else:
                _send(mavros, sent, result.acks)
        if stream and now_s >= stream_due_s - 1e-6:
            stream_due_s += 1 / stream['hz']
            mavros.setpoint_raw(_setpoint(stream))
        mavros.step(LONGEST_STEP_S)
        if not px4.commander.armed:
            px4.commander.battery = 1.0  # as PX4's simulated battery does
        for name, value in _readings(px4).items():
            if value != before[name]:
                before[name] = value
                result.seen.setdefault(name, []).append([now_s + LONGEST_STEP_S, value])
    return result


def _readings(px4):
    return {
        'mode': px4.commander.mode.value,
        'armed': px4.commander.armed,
        'system_status': int(px4.commander.status),
        'landed_state': int(px4.landed_state),
        'vtol_state': int(px4.vtol_state),
    }


def _send(mavros, sent, acks):
    px4 = mavros.px4
    if sent['do'] == 'mode':
        acks.append(px4.set_mode(Mode(sent['mode'])))
    elif sent['do'] == 'command':
        params = [math.nan if param is None else param for param in sent['params']]
        mavros.command(sent['command'], params, lambda _, result: acks.append(result))
    elif sent['do'] == 'reposition':
        north_m, east_m, height_m = sent['to']
        place = px4.estimator.to_global(complex(north_m, east_m))
        amsl_m = px4.scenario.ground_amsl_m + height_m
        acks.append(px4.command(Command.REPOSITION, [-1, sent['p2'], 0, math.nan, *place, amsl_m]))
    else:
        assert sent['do'] == 'centre_sticks'
        px4.switch_mode(px4.commander.mode)


def _setpoint(stream):
    """Turn a recorded NED or FRD setpoint into what MAVROS would have been given."""

    def convert(vector):
        x, y, z = vector
        return (x, -y, -z) if stream['frame'] in (8, 9) else (y, x, -z)

    return PositionTarget(
        stream['frame'],
        stream['mask'],
        convert(stream.get('position', (0, 0, 0))),
        convert(stream.get('velocity', (0, 0, 0))),
        yaw=math.pi / 2 - stream.get('yaw', 0),
    )
