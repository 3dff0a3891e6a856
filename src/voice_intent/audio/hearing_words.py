"""The words that steer recognition, from config/language/<language>/hearing.yaml."""

from dataclasses import dataclass, field
from functools import cache

import yaml

from voice_intent.files import CONFIG_DIR
from voice_intent.language.reading import Language


@dataclass(frozen=True)
class HearingWords:
    prompt: str
    brief_prompt: str
    question_particles: str = ''
    also_said: list[str] = field(default_factory=list)
    said_as: dict[str, str] = field(default_factory=dict)


@cache
def hearing_words(language: Language) -> HearingWords:
    path = CONFIG_DIR / 'language' / language / 'hearing.yaml'
    return HearingWords(**yaml.load(path.read_bytes(), Loader=yaml.CBaseLoader))
