"""Declares a node's ROS parameters from its settings model, and reads them back into it."""

from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.node import Node

from voice_intent.errors import InputError

Settings = TypeVar('Settings', bound=BaseModel)

_BOUNDS = {
    'minimum': 'at least',
    'exclusiveMinimum': 'above',
    'maximum': 'at most',
    'exclusiveMaximum': 'below',
    'enum': 'one of',
}


def declare_settings(node: Node, model: type[Settings]) -> Settings:
    """Declare one read-only parameter for each field. A nested model gives dotted names."""
    try:
        return model.model_validate(_declare(node, model, prefix=''))
    except ValidationError as error:
        raise InputError.from_validation('bad parameter', error) from None


def _declare(node: Node, model: type[BaseModel], prefix: str) -> dict[str, Any]:
    properties = model.model_json_schema()['properties']
    defaults = model.model_construct().model_dump(mode='json')
    values = {}
    for name, field in model.model_fields.items():
        if isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            values[name] = _declare(node, field.annotation, f'{prefix}{name}.')
            continue
        descriptor = ParameterDescriptor(
            description=field.description or '',
            additional_constraints=', '.join(
                f'{words} {properties[name][key]}'
                for key, words in _BOUNDS.items()
                if key in properties[name]
            ),
            read_only=True,
            # The model checks the type, so that `30` will do where `30.0` is meant.
            dynamic_typing=True,
        )
        value = node.declare_parameter(prefix + name, defaults.get(name), descriptor).value
        if value is not None:
            values[name] = value
    return values
