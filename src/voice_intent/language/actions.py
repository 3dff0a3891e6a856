"""Finished steps to the schema's actions, and back."""

import math
from collections.abc import Sequence
from typing import Any

from voice_intent.language.steps import (
    DIRECTIONS,
    ENDINGS,
    TIMED,
    RefusalError,
    Step,
    UnreadableError,
)
from voice_intent.plan import schema
from voice_intent.plan.schema import MAX_SPOKEN_TAKEOFF_M, MAX_WAIT_S, Action, Goto, Takeoff, Wait

_PLAIN: dict[str, Action] = {
    action.type: action for action in (schema.LAND, schema.RETURN_HOME, schema.HOVER, schema.HOLD)
}
_NAMES = {place: name for name, place in DIRECTIONS.items() if name.isalpha()}


def check(steps: list[Step]) -> None:
    """Raise for any step that no answer could make flyable."""
    for index, step in enumerate(steps):
        has_ended = index and steps[index - 1].kind in ENDINGS
        if has_ended and step.kind in ('goto', '') and step.link != 'then':
            # "Land five metres north" names a place.
            raise UnreadableError
        if step.measure == 'number' and _uses_other_units(steps):
            step.amount, step.wants_amount = None, True
        if step.kind == 'stop':
            raise UnreadableError
        if step.kind == 'turn':
            raise RefusalError('cannot_turn')
        if step.measure == ('length' if step.kind in TIMED else 'time'):
            raise UnreadableError
        if step.height_m is not None or (step.is_target and step.kind != 'takeoff'):
            if step.axes - {'z'} or step.kind in ('', 'wait'):
                raise UnreadableError
            raise RefusalError('cannot_go_to_height')
        is_fragment = step.kind == '' or (
            step.kind == 'goto' and not (step.directions or step.has_amount)
        )
        if is_fragment and len(steps) == 1:
            raise UnreadableError
        if step.kind in ENDINGS and (step.wants_amount or step.has_amount):
            raise UnreadableError
        if step.amount is not None:
            _check_range(step, step.amount)


def _uses_other_units(steps: list[Step]) -> bool:
    return any(step.measure == 'length' and step.unit_size != 1 for step in steps)


def _check_range(step: Step, amount: float) -> None:
    if step.kind == 'takeoff' and not 0 < amount <= MAX_SPOKEN_TAKEOFF_M:
        raise RefusalError('height_out_of_range', limit_m=MAX_SPOKEN_TAKEOFF_M)
    if step.kind in TIMED and not 0 < amount <= MAX_WAIT_S:
        raise RefusalError('time_out_of_range', limit_s=MAX_WAIT_S)
    if step.kind == 'goto' and (abs(amount) < 0.001 or (amount < 0 and not is_on_axes(step))):
        raise RefusalError('distance_out_of_range')


def missing_part(step: Step) -> str:
    """Name what must be asked about `step`: direction, distance, height, time or nothing."""
    if step.kind in ('goto', ''):
        if not step.directions:
            return 'direction'
        return 'distance' if step.amount is None else ''
    if step.kind == 'takeoff':
        return 'height' if step.wants_amount else ''
    if step.wants_amount or step.measure == 'number':
        return 'time'
    return 'time' if step.kind == 'wait' and step.amount is None else ''


def is_on_axes(step: Step) -> bool:
    return bool(step.directions) and not step.directions[0].isalpha()


def to_actions(steps: list[Step], default_frame: str) -> tuple[Action, ...]:
    groups: list[list[Step]] = []
    for step in steps:
        if groups and (step.joined or _continues_axes(groups[-1], step)):
            groups[-1].append(step)
        else:
            groups.append([step])
    actions: list[Action] = []
    for group in groups:
        step = group[0]
        if step.kind == 'goto' or len(group) > 1:
            actions.append(_goto(group, default_frame))
        elif step.kind == 'takeoff':
            actions.append(schema.takeoff(step.amount))
        else:
            if step.kind != 'wait':
                actions.append(_PLAIN[step.kind])
            if step.amount is not None:
                actions.append(schema.wait(step.amount))
    return tuple(actions)


def _continues_axes(group: list[Step], step: Step) -> bool:
    """Tell whether `step` is the next coordinate of "x 5, y 3"."""
    return is_on_axes(step) and is_on_axes(group[-1]) and step.link != 'then'


def _goto(group: list[Step], default_frame: str) -> Action:
    frames = set()
    offsets_m: dict[str, float] = {}
    for step in group:
        if step.kind != 'goto' or step.amount is None:
            raise UnreadableError
        frames.add(step.frame)
        for direction in step.directions:
            frame, axis, sign = DIRECTIONS[direction]
            if axis in offsets_m:
                raise UnreadableError
            frames.add(frame or (default_frame if axis != 'z' and not step.frame else ''))
            offsets_m[axis] = round(sign * step.amount / math.sqrt(len(step.directions)), 4)
    frames.discard('')
    if len(frames) > 1:
        raise RefusalError('mixed_frames')
    chosen: Any = frames.pop() if frames else default_frame
    return schema.goto(chosen, **offsets_m)


def legs(move: Goto) -> list[tuple[list[str], float]]:
    """Split a move into named directions and metres. A level diagonal is one leg."""
    x_m, y_m, z_m = move.displacement_m
    parts = [
        (
            [_NAMES['' if axis == 'z' else move.args.frame, axis, 1 if metres > 0 else -1]],
            abs(metres),
        )
        for axis, metres in (('x', x_m), ('y', y_m), ('z', z_m))
        if metres
    ]
    diagonal_m = math.hypot(x_m, y_m)
    # "Five north and five east" stays so, because 7.07 is not what the operator said.
    if x_m and abs(x_m) == abs(y_m) and round(abs(x_m), 1) != abs(x_m):
        parts[:2] = [(parts[0][0] + parts[1][0], round(diagonal_m, 3))]
    return parts


def to_steps(actions: Sequence[Action]) -> list[Step]:
    """Return steps that would give `actions`, for a correction to work on."""
    steps: list[Step] = []
    for action in actions:
        if isinstance(action, Goto):
            steps += [
                Step('goto', 'then', directions, amount=metres, measure='length', joined=index > 0)
                for index, (directions, metres) in enumerate(legs(action))
            ]
        elif isinstance(action, Wait):
            if not steps or steps[-1].kind not in TIMED or steps[-1].has_amount:
                steps.append(Step('wait', 'then'))
            steps[-1].amount, steps[-1].measure = action.args.seconds, 'time'
        else:
            steps.append(Step(action.type, 'then'))
            if isinstance(action, Takeoff) and action.args.relative_altitude_m is not None:
                steps[-1].amount, steps[-1].measure = action.args.relative_altitude_m, 'length'
    return steps
