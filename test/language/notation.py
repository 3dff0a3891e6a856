"""Plans in a short notation, written without the product's own tables."""

import math
import re

import pytest

_AXES = {
    'forward': ('x', 1),
    'back': ('x', -1),
    'right': ('y', 1),
    'left': ('y', -1),
    'north': ('x', 1),
    'south': ('x', -1),
    'east': ('y', 1),
    'west': ('y', -1),
    'down': ('z', 1),
    'up': ('z', -1),
}
_FIGURE = {'takeoff': 'relative_altitude_m', 'wait': 'seconds'}


def plan(text):
    """Turn "takeoff 3; forward 5 + up 2; north-east 4; wait 5; land" into the schema's actions."""
    return [_action(part.strip()) for part in text.split(';')]


def _action(text):
    name, *rest = text.split()
    if name.split('-')[0] in _AXES:
        return _move(text)
    if rest and '=' not in text:
        return {'type': name, 'args': {_FIGURE[name]: float(rest[0])}}
    pairs = re.findall(r'(\w+)=(.+?)(?= \w+=|$)', text)
    return {'type': name, 'args': {key: _value(key, value) for key, value in pairs}}


def _value(key, text):
    return float(text) if key != 'place' and re.fullmatch(r'-?[\d.]+', text) else text


def _move(text):
    is_body = re.search('forward|back|left|right', text)
    args = {'frame': 'body_ned' if is_body else 'local_ned'}
    for leg in text.split('+'):
        names, metres = leg.split()
        for name in names.split('-'):
            axis, sign = _AXES[name]
            args[axis] = sign * float(metres) / math.sqrt(names.count('-') + 1)
    return {'type': 'goto', 'args': args}


def as_dicts(actions):
    return [action.model_dump(exclude_none=True) for action in actions]


def near(actions):
    """Let expected actions equal any whose figures are within 0.01."""
    return [{**action, 'args': pytest.approx(action['args'], abs=0.01)} for action in actions]
