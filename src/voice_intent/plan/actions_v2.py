"""The actions that version 2 of the schema adds."""

from typing import Annotated, Literal

from pydantic import Field

from voice_intent.plan.fields import Model, NoArgs, Number, Omissible, Positive

MAX_TURN_DEG = 720
MAX_LAPS = 20
MAX_PLACE_NAME_LENGTH = 40
# A place that every vehicle has, and that cannot be marked.
HOME = 'home'

PlaceName = Annotated[str, Field(strict=True, pattern=r'\S', max_length=MAX_PLACE_NAME_LENGTH)]
Rotation = Literal['clockwise', 'counterclockwise']
Vertical = Literal['up', 'down']
SpeedScope = Literal['next_move', 'from_now_on']
Form = Literal['fixed_wing', 'multicopter']
MissionCommand = Literal['start', 'pause', 'resume']


class TurnArgs(Model):
    angle_deg: Annotated[Number, Field(ge=-MAX_TURN_DEG, le=MAX_TURN_DEG)]


class FaceArgs(Model):
    heading_deg: Annotated[Number, Field(ge=0, lt=360)]


class PlaceArgs(Model):
    place: PlaceName


class HeightArgs(Model):
    height_m: Positive
    direction: Omissible[Vertical] = None


class SpeedArgs(Model):
    speed_m_s: Omissible[Positive] = None
    scope: SpeedScope


class OrbitArgs(Model):
    radius_m: Positive
    direction: Rotation
    laps: Annotated[Number, Field(gt=0, le=MAX_LAPS)]
    place: Omissible[PlaceName] = None


class TransitionArgs(Model):
    to: Form


class MissionArgs(Model):
    command: MissionCommand


class Turn(Model):
    """Turn on the spot by an angle. Positive is to the right: clockwise, seen from above."""

    type: Literal['turn']
    args: TurnArgs


class Face(Model):
    """Turn the shorter way to a heading, clockwise from north."""

    type: Literal['face']
    args: FaceArgs


class FacePlace(Model):
    """Turn the shorter way to point at a named place, or at "home"."""

    type: Literal['face_place']
    args: PlaceArgs


class GotoHeight(Model):
    """Go straight up or down to a height above home. If a direction is given, only that way."""

    type: Literal['goto_height']
    args: HeightArgs


class Speed(Model):
    """Set the speed of the next move, or of all from now on. With no figure, the usual speed."""

    type: Literal['speed']
    args: SpeedArgs


class Orbit(Model):
    """Fly laps of a level circle around a named place or, with none, around where it is."""

    type: Literal['orbit']
    args: OrbitArgs


class MarkPlace(Model):
    """Remember where the vehicle is, under a name."""

    type: Literal['mark_place']
    args: PlaceArgs


class GotoPlace(Model):
    """Fly level to a named place, or to above "home", and stay in the air."""

    type: Literal['goto_place']
    args: PlaceArgs


class GoBack(Model):
    """Fly back to where the vehicle was before the last plan that moved it."""

    type: Literal['go_back']
    args: NoArgs


class Transition(Model):
    """Change a VTOL between hovering and flying on the wing."""

    type: Literal['transition']
    args: TransitionArgs


class Mission(Model):
    """Start, pause or resume the mission that is already on the autopilot."""

    type: Literal['mission']
    args: MissionArgs


ActionV2 = (
    Turn
    | Face
    | FacePlace
    | GotoHeight
    | Speed
    | Orbit
    | MarkPlace
    | GotoPlace
    | GoBack
    | Transition
    | Mission
)

GO_BACK = GoBack(type='go_back', args=NoArgs())


def turn(angle_deg: float) -> Turn:
    return Turn(type='turn', args=TurnArgs(angle_deg=angle_deg))


def face(heading_deg: float) -> Face:
    return Face(type='face', args=FaceArgs(heading_deg=heading_deg))


def face_place(place: str) -> FacePlace:
    return FacePlace(type='face_place', args=PlaceArgs(place=place))


def goto_height(height_m: float, direction: Vertical | None = None) -> GotoHeight:
    return GotoHeight(
        type='goto_height', args=HeightArgs.of(height_m=height_m, direction=direction)
    )


def speed(speed_m_s: float | None, scope: SpeedScope) -> Speed:
    return Speed(type='speed', args=SpeedArgs.of(speed_m_s=speed_m_s, scope=scope))


def orbit(radius_m: float, direction: Rotation, laps: float, place: str | None = None) -> Orbit:
    args = OrbitArgs.of(radius_m=radius_m, direction=direction, laps=laps, place=place)
    return Orbit(type='orbit', args=args)


def mark_place(place: str) -> MarkPlace:
    return MarkPlace(type='mark_place', args=PlaceArgs(place=place))


def goto_place(place: str) -> GotoPlace:
    return GotoPlace(type='goto_place', args=PlaceArgs(place=place))


def transition(to: Form) -> Transition:
    return Transition(type='transition', args=TransitionArgs(to=to))


def mission(command: MissionCommand) -> Mission:
    return Mission(type='mission', args=MissionArgs(command=command))
