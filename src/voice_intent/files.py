"""Where the product's files are, and how a user's file is read."""

import json
import os
import unicodedata
from pathlib import Path
from typing import Any

from voice_intent.errors import InputError

CONFIG_DIR = Path(__file__).parent / 'config'


def cache_dir() -> Path:
    """Return the folder for what can be fetched or made again, such as models."""
    return Path(os.environ.get('XDG_CACHE_HOME') or Path.home() / '.cache') / 'voice_intent'


def state_dir() -> Path:
    """Return the folder for what users would miss, such as guide sessions."""
    return Path(os.environ.get('XDG_STATE_HOME') or Path.home() / '.local/state') / 'voice_intent'


def read_text(path: Path, most_characters: int | None = None) -> str:
    """Read a UTF-8 file, with or without a byte-order mark."""
    try:
        with path.expanduser().open(encoding='utf-8-sig') as file:
            text = file.read(most_characters)
            if file.read(1):
                raise InputError(f'{path}: over {most_characters:,} characters; make it smaller')
            return text
    except UnicodeDecodeError:
        raise InputError(f'{path}: not UTF-8 text; save it as UTF-8') from None
    except OSError as error:
        raise InputError(f'{path}: {error.strerror}') from None


def read_json(path: Path, most_characters: int | None = None) -> Any:
    return decode_json(read_text(path, most_characters), path)


def decode_json(text: str, path: Path, line: int = 1) -> Any:
    """Decode the JSON that begins on this line of a file."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f'{path}, {describe_json_error(error, line)}') from None
    except (RecursionError, ValueError):
        raise InputError(f'{path}: nested too deeply, or holds too long a number') from None


def describe_json_error(error: json.JSONDecodeError, first_line: int = 1) -> str:
    found = error.doc[error.pos : error.pos + 1]
    if not error.doc.strip():
        cause = 'it is empty'
    elif found.isascii() or found.isalpha():
        cause = error.msg
    else:
        cause = describe_look_alike(found)
    return f'line {first_line + error.lineno - 1}, column {error.colno}: not JSON: {cause}'


def describe_look_alike(mark: str) -> str:
    """Name a mark that a Chinese keyboard or a word processor put in the place of ASCII."""
    return f'type the {unicodedata.name(mark, "mark").lower()} in plain ASCII'
