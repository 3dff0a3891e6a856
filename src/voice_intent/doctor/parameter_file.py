"""Reads one node's settings from a ROS parameter file, without ROS."""

from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from voice_intent.errors import InputError
from voice_intent.files import read_text

Settings = TypeVar('Settings', bound=BaseModel)


def read_settings(path: Path, node: str, model: type[Settings]) -> Settings:
    """Take what the file gives to every node, or to this one in any namespace."""
    try:
        given = _parameters(yaml.safe_load(read_text(path)), ('**', '*', node))
        return model.model_validate({k: v for k, v in given.items() if k in model.model_fields})
    except ValidationError as error:
        raise InputError.from_validation(str(path), error) from None
    except (yaml.YAMLError, AttributeError, TypeError, ValueError):
        raise InputError(f'{path}: not a ROS parameter file; see config/params.yaml') from None


def _parameters(sections: Any, names: tuple[str, ...]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, section in sections.items():
        if 'ros__parameters' not in section:
            found |= _parameters(section, names)
        elif name.rpartition('/')[2] in names:
            found |= section['ros__parameters']
    return found
