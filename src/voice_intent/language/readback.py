"""Actions to words: what the operator hears before confirming, and the plan's summary."""

from collections.abc import Sequence

from voice_intent.language.actions import legs
from voice_intent.language.replies import say, templates
from voice_intent.plan.context import Px4Context
from voice_intent.plan.schema import Action, Goto, Takeoff, Wait


def read_back(actions: Sequence[Action], language: str, *, takeoff_height_m: float | None) -> str:
    """Word a plan briefly and exactly. `takeoff_height_m` is said for a takeoff that names none."""
    phrases = []
    for index, action in enumerate(actions):
        last = actions[index - 1].type if index else ''
        if isinstance(action, Wait):
            time = _counted('second', action.args.seconds, language)
            if last in ('hover', 'hold'):
                phrases[-1] = say(f'readback.{last}_for', language, time=time)
            else:
                phrases.append(say('readback.wait', language, time=time))
        elif isinstance(action, Goto):
            phrases.append(_move(action, language))
        elif isinstance(action, Takeoff) and (
            height_m := action.args.relative_altitude_m or takeoff_height_m
        ):
            height = _counted('metre', height_m, language)
            phrases.append(say('readback.takeoff_to', language, height=height))
        else:
            phrases.append(say(f'readback.{action.type}', language))
    text = say('readback.then', language).join(phrases)
    return text[:1].upper() + text[1:]


def summarise(actions: Sequence[Action], context: Px4Context | None) -> str:
    """Return the plan's Chinese `summary`, with what it depends on and what it assumes."""
    types = {action.type for action in actions}
    notes = []
    if context is not None:
        if 'goto' in types and not context.offboard_capable:
            notes.append('needs_offboard')
        if 'return_home' in types and not context.home_position_valid:
            notes.append('needs_home')
        if 'return_home' in types and not context.rtl_available:
            notes.append('needs_return')
    vehicle = (context or Px4Context()).vehicle_class.name.lower()
    if vehicle == 'unknown' and types & {'takeoff', 'land', 'hover', 'goto'}:
        notes.append('assumes_multicopter')
    elif vehicle == 'fixed_wing' and 'hover' in types:
        notes.append('cannot_hover')
    elif vehicle in ('rover', 'boat') and types & {'takeoff', 'land', 'hover'}:
        notes.append('cannot_fly')
    sentences = [read_back(actions, 'zh', takeoff_height_m=None)]
    sentences += [say(f'summary.{note}', 'zh') for note in notes]
    return say('summary.sentence', 'zh', text=say('summary.separator', 'zh').join(sentences))


def name_directions(directions: Sequence[str], language: str) -> str:
    """Name a direction, or the diagonal between two."""
    names = templates('readback', language)
    for order in (directions, directions[::-1]):
        if name := names.get('_'.join(order)):
            return name
    return names['and'].join(names.get(direction, direction) for direction in directions)


def _move(move: Goto, language: str) -> str:
    parts = [
        say(
            'readback.leg',
            language,
            direction=name_directions(directions, language),
            distance=_counted('metre', metres, language),
        )
        for directions, metres in legs(move)
    ]
    if len(parts) < 2:
        return parts[0] if parts else say('readback.no_move', language)
    return say('readback.together', language, legs=say('readback.also', language).join(parts))


def _counted(unit: str, count: float, language: str) -> str:
    # Below a hundredth, two decimals would say zero.
    figure = float(count) if count >= 0.01 else f'{count:f}'.rstrip('0')
    return say(f'readback.{unit}' + ('' if count == 1 else 's'), language, count=figure)
