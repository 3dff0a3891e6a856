"""Lists a settings model as ROS parameters, for the nodes and for the reference page."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel

_LIMITS = {
    'minimum': 'at least',
    'exclusiveMinimum': 'above',
    'maximum': 'at most',
    'exclusiveMaximum': 'below',
    'enum': 'one of',
}


class Parameter(NamedTuple):
    name: str
    # None if it is unset.
    default: Any
    limits: str
    description: str


def parameters_of(model: type[BaseModel], prefix: str = '') -> Iterator[Parameter]:
    schema = model.model_json_schema()
    defaults = model.model_construct().model_dump(mode='json')
    for name, field in model.model_fields.items():
        if isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            yield from parameters_of(field.annotation, f'{prefix}{name}.')
            continue
        rules = schema['properties'][name]
        if '$ref' in rules:
            rules = schema['$defs'][rules['$ref'].rpartition('/')[2]]
        limits = ', '.join(
            f'{words} {_listed(rules[key])}' for key, words in _LIMITS.items() if key in rules
        )
        yield Parameter(prefix + name, defaults.get(name), limits, field.description or '')


def _listed(limit: object) -> str:
    return ', '.join(map(str, limit)) if isinstance(limit, list) else str(limit)
