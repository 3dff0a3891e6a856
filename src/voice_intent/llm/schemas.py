"""A JSON Schema as a model is given it. Replies are still validated against the whole one."""

from collections.abc import Mapping
from typing import Any

# llama.cpp refuses a pattern without anchors. The rest say nothing, and take time to read.
_LEFT_OUT = {'pattern', 'title', 'discriminator', '$schema'}


def trimmed(schema: Any) -> Any:
    if isinstance(schema, list):
        return [trimmed(item) for item in schema]
    if not isinstance(schema, Mapping):
        return schema
    return {
        # Under these two, keys are the author's own names, and one may well be "title".
        keyword: {name: trimmed(part) for name, part in value.items()}
        if keyword in {'properties', '$defs'}
        else trimmed(value)
        for keyword, value in schema.items()
        if keyword not in _LEFT_OUT
    }
