"""Reads one node's settings from a ROS parameter file, without ROS."""

import re
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from voice_intent.errors import InputError
from voice_intent.files import read_text

Settings = TypeVar('Settings', bound=BaseModel)


def read_settings(path: Path, node: str, model: type[Settings]) -> Settings:
    """Take what ROS would give to the node with this full name, such as /drone1/voice."""
    try:
        given = _parameters(yaml.safe_load(read_text(path)), node)
        return model.model_validate({k: v for k, v in given.items() if k in model.model_fields})
    except ValidationError as error:
        raise InputError.from_validation(str(path), error) from None
    except (yaml.YAMLError, AttributeError, TypeError, ValueError):
        raise InputError(f'{path}: not a ROS parameter file; see config/params.yaml') from None


def _parameters(sections: Any, node: str, outer: str = '') -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, section in sections.items():
        name = f'{outer}/{key.strip("/")}'
        if 'ros__parameters' not in section:
            found |= _parameters(section, node, name)
        elif _matches(name, node):
            found |= section['ros__parameters']
    return found


def _matches(pattern: str, node: str) -> bool:
    expression = re.escape(pattern).replace(r'/\*\*', r'(/\w+)*').replace(r'/\*', r'/\w+')
    return re.fullmatch(expression, node) is not None
