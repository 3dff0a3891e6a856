"""Lays a return. It is PX4's own where that keeps inside the envelope, and moves where not."""

from voice_intent.flight.envelope import Leg
from voice_intent.flight.geometry import Ned
from voice_intent.flight.reasons import RefusedError, reason, refuse_if
from voice_intent.flight.walk import Walk
from voice_intent.plan.context import VehicleClass
from voice_intent.plan.outcome import Reason
from voice_intent.plan.schema import ReturnHome

# A return by moves stays this far under the ceiling, to leave room for overshoot.
_HEADROOM_M = 1.0


def lay_return(walk: Walk, action: ReturnHome) -> None:
    vehicle = walk.vehicle
    if vehicle.on_surface and not walk.under_way:
        raise RefusedError(reason('home_is_here'))
    refuse_if(walk.still_on_ground() or _without_home(walk))
    if not vehicle.has_local_position:
        raise RefusedError(reason('no_position'))
    if not vehicle.can_hold:
        refuse_if(walk.without_estimate() or walk.unsafe_move())
    walk.leave_speed_to_px4()
    lands = not (vehicle.on_surface or vehicle.vehicle_class is VehicleClass.FIXED_WING)
    corners = walk.envelope.way_home(walk.position, walk.home, on_wing=walk.on_wing)
    if corners is None:
        walk.note(reason('return_crosses_fence'))
    px4_top = _top_of_px4_return(walk)
    by_moves = bool(corners) or px4_top is None or not _px4_return_fits(walk, px4_top, lands)
    top = px4_top if px4_top and not by_moves else _top_of_own_return(walk, px4_top)
    _note_return(walk, walk.home.down - top.down, by_moves=by_moves, lands=lands)

    climb = [top] if top != walk.position and not walk.on_wing else []
    walk.go_along([*climb, *(point.at_down(top.down) for point in [*(corners or []), walk.home])])
    if lands:
        walk.come_down()
    elif vehicle.on_surface and not by_moves:
        # PX4 counts a rover that is home as landed, and disarms it.
        walk.under_way = False
    walk.finish_step(action, by_moves=by_moves, lands=lands)


def _without_home(walk: Walk) -> Reason | None:
    return None if walk.vehicle.has_home else reason('no_home')


def _top_of_px4_return(walk: Walk) -> Ned | None:
    """Return where PX4 would climb to before it turns for home, if that is known."""
    vehicle, position = walk.vehicle, walk.position
    if vehicle.on_surface:
        return position
    distance_m = position.level_distance_to(walk.home)
    height_m = vehicle.parameters.return_height_m(distance_m, hovering=walk.hovering)
    if height_m is None or not vehicle.can_hold:
        return None
    return position.at_down(min(position.down, walk.home.down - height_m))


def _px4_return_fits(walk: Walk, top: Ned, lands: bool) -> bool:
    parameters = walk.vehicle.parameters
    return not (
        walk.envelope.above_ceiling(Leg(walk.position, top, walk.home))
        or (parameters.return_may_follow_mission and walk.envelope.fenced)
        or (lands and parameters.return_land_delay_s < 0)
    )


def _top_of_own_return(walk: Walk, px4_top: Ned | None) -> Ned:
    """Go as high as PX4 would to clear obstacles, as far as the ceiling allows."""
    position = walk.position
    if px4_top is None:
        return position
    highest_down = walk.home.down - walk.settings.ceiling_m + _HEADROOM_M
    return position.at_down(min(position.down, max(px4_top.down, highest_down)))


def _note_return(walk: Walk, height_m: float, *, by_moves: bool, lands: bool) -> None:
    vehicle = walk.vehicle
    if vehicle.on_surface:
        walk.note(reason('drives_round_fence') if by_moves else None)
    elif by_moves:
        walk.note(reason('return_by_moves', height_m=height_m))
    else:
        walk.note(reason('return_height', height_m=height_m))
    if not by_moves and vehicle.parameters.return_may_follow_mission:
        walk.note(reason('return_may_follow_mission'))
    radius_m = vehicle.parameters.circle_radius_m
    if walk.on_wing and not lands:
        walk.note(reason('circles_home', radius_m=radius_m))
    elif walk.on_wing and by_moves:
        walk.note(reason('lands_near_home', radius_m=radius_m))
