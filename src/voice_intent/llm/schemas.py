"""A JSON Schema as a model is given it. Replies are still validated against the whole one."""

from collections.abc import Mapping
from typing import Any

# llama.cpp refuses a pattern without anchors. The rest say nothing, and take time to read.
_LEFT_OUT = {'pattern', 'title', 'discriminator', 'default', '$schema', '$defs'}


def trimmed(schema: Mapping[str, Any]) -> dict[str, Any]:
    """Return a schema, which may not be recursive, with each definition in its place."""
    definitions = schema.get('$defs', {})

    def trim(part: Any) -> Any:
        if isinstance(part, list):
            return [trim(item) for item in part]
        if not isinstance(part, Mapping):
            return part
        kept = trim(definitions[part['$ref'].rpartition('/')[2]]) if '$ref' in part else {}
        for keyword, value in part.items():
            if keyword == 'properties':
                # These keys are the author's own names, and one may well be "title".
                kept[keyword] = {name: trim(field) for name, field in value.items()}
            elif keyword not in _LEFT_OUT | {'$ref'}:
                kept[keyword] = trim(value)
        return kept

    return dict(trim(schema))
