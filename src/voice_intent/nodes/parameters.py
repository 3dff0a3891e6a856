"""Declares a node's ROS parameters from its settings model, and reads them back into it."""

from functools import reduce
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.node import Node

from voice_intent.errors import InputError
from voice_intent.nodes.settings_models import parameters_of

Settings = TypeVar('Settings', bound=BaseModel)


def declare_settings(node: Node, model: type[Settings]) -> Settings:
    """Declare one read-only parameter for each field. A nested model gives dotted names."""
    values: dict[str, Any] = {}
    for parameter in parameters_of(model):
        descriptor = ParameterDescriptor(
            description=parameter.description,
            additional_constraints=parameter.limits,
            read_only=True,
            # The model checks the type, so that `30` will do where `30.0` is meant.
            dynamic_typing=True,
        )
        value = node.declare_parameter(parameter.name, parameter.default, descriptor).value
        if value is not None:
            *groups, name = parameter.name.split('.')
            reduce(lambda outer, group: outer.setdefault(group, {}), groups, values)[name] = value
    try:
        return model.model_validate(values)
    except ValidationError as error:
        raise InputError.from_validation('bad parameter', error) from None
