"""What the product says, from config/language/<language>/replies/<group>.yaml."""

from functools import cache
from typing import Any

import yaml

from voice_intent.files import CONFIG_DIR


def say(key: str, language: str, /, **figures: object) -> str:
    """Word the reply `group.name`. A float is given to two decimals at most, with no end zeros."""
    group, name = key.split('.', 1)
    spoken = {
        label: f'{round(value, 2) + 0.0:.10g}' if isinstance(value, float) else value
        for label, value in figures.items()
    }
    return templates(group, language)[name].format(**spoken)


@cache
def templates(group: str, language: str) -> dict[str, str]:
    """Return one group of replies by name."""
    path = CONFIG_DIR / 'language' / language / 'replies' / f'{group}.yaml'
    # The base loader keeps `yes`, `no` and `off` as words.
    loaded: Any = yaml.load(path.read_bytes(), Loader=yaml.CBaseLoader)
    return dict(loaded)
