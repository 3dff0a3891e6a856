"""Declares a node's ROS parameters from its settings model, and reads them back into it."""

from difflib import get_close_matches
from functools import reduce
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError
from rcl_interfaces.msg import ParameterDescriptor
from rclpy.node import Node

from voice_intent.errors import InputError
from voice_intent.nodes.settings_models import parameters_of

Settings = TypeVar('Settings', bound=BaseModel)
_MISSPELT_LIKENESS = 0.8


def declare_settings(node: Node, model: type[Settings]) -> Settings:
    """Declare one read-only parameter for each field. A nested model gives dotted names."""
    values: dict[str, Any] = {}
    limits: dict[str, str] = {}
    for parameter in parameters_of(model):
        limits[parameter.name] = parameter.limits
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
    _check_names(node, list(limits))
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problems = []
        for problem in error.errors():
            name = '.'.join(map(str, problem['loc']))
            words = ': '.join(filter(None, [name, problem['msg']]))
            is_range = limits.get(name) and problem['type'] not in ('literal_error', 'enum')
            problems.append(f'{words} ({limits[name]})' if is_range else words)
        raise InputError(f'bad parameter: {"; ".join(problems)}') from None


def _check_names(node: Node, own_names: list[str]) -> None:
    """Refuse a misspelt name, which ROS would pass over, leaving a limit at its default."""
    # rclpy has no public way to list what was given without declaring all of it.
    strangers = [name for name in node._parameter_overrides if not node.has_parameter(name)]
    if not strangers:
        return
    from voice_intent.nodes.node_settings import SETTINGS

    # One file serves every node, and may serve other packages too.
    ours = {parameter.name for model in SETTINGS.values() for parameter in parameters_of(model)}
    for name in sorted(set(strangers) - ours):
        if meant := get_close_matches(name.lower(), own_names, 1, _MISSPELT_LIKENESS):
            raise InputError(f'bad parameter: {name}: no such name; did you mean {meant[0]}?')
        node.get_logger().warning(f'{name} is not a parameter of voice_intent, and is ignored')
