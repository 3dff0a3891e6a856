"""The words that listening needs, from config/language/<language>/listening.yaml."""

from dataclasses import dataclass
from functools import cache
from typing import Any, get_args

import yaml

from voice_intent.files import CONFIG_DIR
from voice_intent.language.reading import Language

LANGUAGES: tuple[Language, ...] = get_args(Language)


@dataclass(frozen=True)
class ListeningWords:
    wake_words: list[str]
    greetings: list[str]
    continuations: list[str]
    digits: list[str]
    stop_prompt: str


@cache
def listening_words(language: Language) -> ListeningWords:
    path = CONFIG_DIR / 'language' / language / 'listening.yaml'
    loaded: Any = yaml.load(path.read_bytes(), Loader=yaml.CBaseLoader)
    return ListeningWords(**loaded)


def language_named(name: str) -> Language | None:
    return next((language for language in LANGUAGES if language == name.strip().lower()), None)
