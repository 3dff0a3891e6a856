"""FLIGHT_INTENT_SCHEMA v1 as models. The published JSON Schema is generated from them."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    ValidationInfo,
    field_validator,
)

MAX_WAIT_S = 3600
MAX_TRACE_ID_LENGTH = 128
# The schema itself has no upper bound: this one applies to words, before there is a plan.
MAX_SPOKEN_TAKEOFF_M = 500

Frame = Literal['local_ned', 'body_ned']


def _refuse_null(value: object) -> object:
    if value is None:
        raise ValueError('must not be null; leave the key out instead')
    return value


def _optional_but_not_null(schema: dict[str, Any]) -> None:
    del schema['default']
    schema.update(schema.pop('anyOf')[0])


def _shortest(number: float) -> float | int:
    return int(number) if number.is_integer() and abs(number) < 1e15 else number


Number = Annotated[float, Field(strict=True, allow_inf_nan=False), PlainSerializer(_shortest)]


class _Model(BaseModel):
    # jsonschema matches patterns with Python's engine, and the two must agree on what is blank.
    model_config = ConfigDict(extra='forbid', frozen=True, regex_engine='python-re')


class NoArgs(_Model):
    pass


class TakeoffArgs(_Model):
    relative_altitude_m: Annotated[
        Annotated[Number, Field(gt=0)] | None, BeforeValidator(_refuse_null)
    ] = Field(default=None, json_schema_extra=_optional_but_not_null)


class GotoArgs(_Model):
    frame: Frame
    x: Number | None = Field(default=None, description='Metres north, or forward in body_ned.')
    y: Number | None = Field(default=None, description='Metres east, or right in body_ned.')
    z: Number | None = Field(default=None, description='Metres down: a climb is negative.')


class WaitArgs(_Model):
    seconds: Annotated[Number, Field(gt=0, le=MAX_WAIT_S)]


class Takeoff(_Model):
    """Lift off to a height above the ground, or to the configured one."""

    type: Literal['takeoff']
    args: TakeoffArgs


class Land(_Model):
    """Land here."""

    type: Literal['land']
    args: NoArgs


class ReturnHome(_Model):
    """Fly home and land."""

    type: Literal['return_home']
    args: NoArgs


class Hover(_Model):
    """Stay in the air here."""

    type: Literal['hover']
    args: NoArgs


class Hold(_Model):
    """Hold this position."""

    type: Literal['hold']
    args: NoArgs


class Goto(_Model):
    """Move by a displacement from the previous target, or from the vehicle for a first move."""

    type: Literal['goto']
    args: GotoArgs

    @property
    def displacement_m(self) -> tuple[float, float, float]:
        """Return x, y and z in the move's frame, with absent axes as zero."""
        return (self.args.x or 0.0, self.args.y or 0.0, self.args.z or 0.0)


class Wait(_Model):
    """Let time pass."""

    type: Literal['wait']
    args: WaitArgs


Action = Takeoff | Land | ReturnHome | Hover | Hold | Goto | Wait


class Plan(_Model):
    """FLIGHT_INTENT_SCHEMA v1: actions, in the order in which they are to happen."""

    is_flight_intent: Literal[True]
    version: Literal[1]
    actions: tuple[Annotated[Action, Field(discriminator='type')], ...] = Field(min_length=1)
    summary: str = Field(
        pattern=r'\S',
        strict=True,
        description='A Chinese sentence for speech and logs. It never controls the vehicle.',
    )
    trace_id: Annotated[
        Annotated[str, Field(strict=True, max_length=MAX_TRACE_ID_LENGTH)] | None,
        BeforeValidator(_refuse_null),
    ] = Field(default=None, json_schema_extra=_optional_but_not_null)

    @field_validator('is_flight_intent', 'version', mode='before')
    @classmethod
    def _keep_true_and_one_apart(cls, value: object, info: ValidationInfo) -> object:
        """Tell `true` from `1`, which are equal in Python and not in JSON."""
        wants_boolean = info.field_name == 'is_flight_intent'
        if isinstance(value, bool) != wants_boolean:
            raise ValueError('must be true' if wants_boolean else 'must be the integer 1')
        return value

    def to_dict(self) -> dict[str, Any]:
        return self.model_dump(mode='json', exclude_none=True)

    def to_json(self) -> str:
        return self.model_dump_json(exclude_none=True)


LAND = Land(type='land', args=NoArgs())
RETURN_HOME = ReturnHome(type='return_home', args=NoArgs())
HOVER = Hover(type='hover', args=NoArgs())
HOLD = Hold(type='hold', args=NoArgs())


def takeoff(height_m: float | None = None) -> Takeoff:
    args = {} if height_m is None else {'relative_altitude_m': height_m}
    return Takeoff(type='takeoff', args=TakeoffArgs(**args))


def goto(frame: Frame, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> Goto:
    """Build a move, leaving its zero axes out."""
    return Goto(type='goto', args=GotoArgs(frame=frame, x=x or None, y=y or None, z=z or None))


def wait(seconds: float) -> Wait:
    return Wait(type='wait', args=WaitArgs(seconds=seconds))


def make_plan(actions: Iterable[Action], summary: str, trace_id: str | None = None) -> Plan:
    traced = {'trace_id': trace_id} if trace_id else {}
    return Plan(is_flight_intent=True, version=1, actions=tuple(actions), summary=summary, **traced)


def json_schema() -> dict[str, Any]:
    """Return the JSON Schema that is published, and embedded in the model's prompt."""
    return {
        '$schema': 'https://json-schema.org/draft/2020-12/schema',
        **Plan.model_json_schema(),
        'title': 'FLIGHT_INTENT_SCHEMA v1',
    }
