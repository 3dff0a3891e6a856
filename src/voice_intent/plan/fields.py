"""The building blocks of the schema's models."""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer

Value = TypeVar('Value')
Built = TypeVar('Built', bound='Model')


def _refuse_null(value: object) -> object:
    if value is None:
        raise ValueError('must not be null; leave the key out instead')
    return value


def _optional_but_not_null(schema: dict[str, Any]) -> None:
    schema.pop('default', None)
    schema.update(schema.pop('anyOf')[0])


def _shortest(number: float) -> float | int:
    return int(number) if number.is_integer() and abs(number) < 1e15 else number


Number = Annotated[float, Field(strict=True, allow_inf_nan=False), PlainSerializer(_shortest)]
Positive = Annotated[Number, Field(gt=0)]
# A key that may be left out, but may not be null.
Omissible = Annotated[
    Value | None, BeforeValidator(_refuse_null), Field(json_schema_extra=_optional_but_not_null)
]


class Model(BaseModel):
    # jsonschema matches patterns with Python's engine, and the two must agree on what is blank.
    model_config = ConfigDict(
        extra='forbid', frozen=True, regex_engine='python-re', defer_build=True
    )

    @classmethod
    def of(cls: type[Built], **fields: object) -> Built:
        """Build one, leaving out the fields that are None."""
        return cls(**{name: value for name, value in fields.items() if value is not None})


class NoArgs(Model):
    pass
