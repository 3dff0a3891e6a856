"""Makes the LLM service that the environment, or a `.env` file, asks for."""

import io
import os
from pathlib import Path

from voice_intent.files import read_text
from voice_intent.llm.service import LlmService

ENV_FILE = Path('.env')


def read_environment() -> dict[str, str]:
    """Return the settings in `.env`, overridden by the environment. A blank value unsets."""
    from_file: dict[str, str | None] = {}
    if ENV_FILE.is_file():
        from dotenv import dotenv_values

        from_file = dotenv_values(stream=io.StringIO(read_text(ENV_FILE)), interpolate=False)
    merged = {name.upper(): value for name, value in [*from_file.items(), *os.environ.items()]}
    return {name: value.strip() for name, value in merged.items() if value and value.strip()}


def service_from_environment() -> LlmService | None:
    """Return the configured service, or None with neither a provider nor a base set.

    Nothing is contacted yet. Wrong settings raise `InputError`.
    """
    environment = read_environment()
    if not environment.keys() & {'MODEL_PROVIDER', 'MODEL_API_BASE'}:
        return None

    from voice_intent.llm.client import OpenAiCompatibleService
    from voice_intent.llm.settings import read_settings

    return OpenAiCompatibleService(read_settings(environment))
