"""What a plan's words mean for the vehicle as it really is, and whether they may be flown."""

import cmath
import math
from dataclasses import dataclass, field

_SAMPLE_EVERY_M = 0.25
_SAMPLES_AT_MOST = 200


@dataclass
class Meaning:
    """`points` are (north + east * 1j, up), from the start to the end of the last move."""

    heading_rad: float
    points: list
    home_m: complex
    under_way: bool
    exact: bool = True  # False once PX4 or the bridge is free to choose the place
    returns: bool = False
    waits_s: float = 0.0
    length_m: float = 0.0
    forbidden: list = field(default_factory=list)  # why it must be refused
    doubtful: bool = False  # it may be refused, or flown

    @property
    def sound(self):
        return not (self.forbidden or self.doubtful)


def interpret(actions, scene):
    body = scene.body
    meaning = Meaning(
        body.heading_rad, [(body.position_m, body.up_m)], scene.home_m, scene.under_way
    )
    if len(actions) > scene.settings.max_steps:
        meaning.forbidden.append('too many steps')
    for action in actions:
        _STEPS[action.type](meaning, action, scene)
    if scene.is_between_states:
        meaning.forbidden, meaning.doubtful = [], True
    return meaning


def _takeoff(meaning, action, scene):
    settings = scene.settings
    if scene.on_surface or (scene.on_wing and not settings.allow_fixed_wing_takeoff):
        meaning.forbidden.append('this vehicle may not take off')
    if meaning.under_way:
        meaning.forbidden.append('a second takeoff')
    meaning.doubtful |= meaning.returns or scene.on_wing or _offboard_is_needed_but_unsafe(scene)
    meaning.exact &= not (scene.on_wing or meaning.returns)
    position_m, _ = meaning.points[-1]
    meaning.home_m, meaning.under_way = position_m, True
    _go(meaning, position_m, action.args.relative_altitude_m or settings.takeoff_height_m, scene)


def _goto(meaning, action, scene):
    x, y, z = action.displacement_m
    level_m = complex(x, y)
    position_m, up_m = meaning.points[-1]
    if scene.on_surface and not meaning.under_way:
        meaning.home_m, meaning.under_way = position_m, True
    if not meaning.under_way:
        meaning.forbidden.append('a move on the ground')
    if scene.on_surface and z:
        meaning.forbidden.append('this vehicle cannot climb')
    if abs(complex(abs(level_m), z)) > scene.settings.max_leg_m + 0.01:
        meaning.forbidden.append('a leg that is too long')
    if scene.site.scenario.indoors and _offboard_is_needed_but_unsafe(scene):
        meaning.forbidden.append('no safe way to move')
    if action.args.frame == 'body_ned':
        level_m *= cmath.rect(1, meaning.heading_rad)
        meaning.doubtful |= scene.on_wing
    # A move can be lost in the estimate's wander, or in a rover's acceptance radius.
    meaning.doubtful |= (
        meaning.returns or math.hypot(x, y, z) < 1.2 * scene.on_surface + scene.blur_m
    )
    _go(meaning, position_m + level_m, up_m - z, scene)


def _offboard_is_needed_but_unsafe(scene):
    scenario = scene.site.scenario
    return scenario.indoors and scenario.px4_parameters == 'stock'


def _go(meaning, to_m, to_up_m, scene):
    from_m, from_up_m = meaning.points[-1]
    meaning.points.append((to_m, to_up_m))
    meaning.length_m += abs(complex(abs(to_m - from_m), to_up_m - from_up_m))
    site, settings = scene.site, scene.settings
    count = min(int(abs(to_m - from_m) / _SAMPLE_EVERY_M) + 1, _SAMPLES_AT_MOST)
    beyond_m = [
        site.beyond_limits_m(from_m + (to_m - from_m) * (sample / count), meaning.home_m)
        for sample in range(count + 1)
    ]
    limits = [('a level limit', beyond_m[0], max(beyond_m), settings.fence_margin_m + 0.1)]
    if not scene.on_surface:
        ceiling_m, floor_m = settings.ceiling_m, settings.floor_m
        limits.append(('the ceiling', from_up_m - ceiling_m, to_up_m - ceiling_m, 0))
        limits.append(('the floor', floor_m - from_up_m if from_up_m else 0, floor_m - to_up_m, 0))
    if scene.on_wing:
        radius_m = scene.px4.parameters['NAV_LOITER_RAD']
        limits.append(('a limit, by circling', 0, beyond_m[-1] + radius_m, 10))
        limits.append(('the circling floor', 0, settings.circling_floor_m - to_up_m, 0))
    unsure_m = 0.35 + scene.blur_m + scene.estimate_error_m()
    # From a moving vehicle, the path starts wherever it comes to rest.
    unsure_m += 0 if scene.on_wing else 3 * scene.speed_m_s
    for name, before_m, worst_m, spare_m in limits:
        if worst_m > max(before_m, 0) + unsure_m and meaning.exact:
            meaning.forbidden.append(f'it breaks {name} by {worst_m:.1f} m')
        meaning.doubtful |= worst_m > -unsure_m - spare_m


def _hold(meaning, _, scene):
    if scene.on_wing and meaning.under_way:
        meaning.exact = False
        height_m = meaning.points[-1][1] - scene.settings.circling_floor_m
        meaning.doubtful |= height_m < 1 + scene.blur_m + scene.estimate_error_m()


def _wait(meaning, action, scene):
    meaning.waits_s += action.args.seconds
    meaning.exact &= not scene.on_wing


def _land(meaning, _, scene):
    if scene.on_surface:
        meaning.forbidden.append('this vehicle cannot land')
    elif meaning.under_way:
        if not (scene.px4.airframe.hovers or scene.settings.allow_fixed_wing_landing):
            meaning.forbidden.append('this vehicle may not land')
        meaning.exact &= not scene.on_wing
        meaning.under_way = False
        meaning.points.append((meaning.points[-1][0], 0.0))


def _return(meaning, _, scene):
    if not meaning.under_way:
        meaning.forbidden.append('a return from the ground')
    if scene.site.scenario.indoors:
        meaning.forbidden.append('a return without a home')
    meaning.returns = True
    meaning.under_way = scene.on_wing and not scene.px4.airframe.hovers
    meaning.points.append((meaning.home_m, meaning.points[-1][1] if meaning.under_way else 0.0))


_STEPS = {
    'takeoff': _takeoff,
    'goto': _goto,
    'hover': _hold,
    'hold': _hold,
    'wait': _wait,
    'land': _land,
    'return_home': _return,
}
