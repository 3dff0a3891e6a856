"""Where the product's files are, and how a user's text file is read."""

import os
from pathlib import Path

from voice_intent.errors import InputError

CONFIG_DIR = Path(__file__).parent / 'config'


def cache_dir() -> Path:
    """Return the folder for what can be fetched or made again, such as models."""
    return Path(os.environ.get('XDG_CACHE_HOME') or Path.home() / '.cache') / 'voice_intent'


def state_dir() -> Path:
    """Return the folder for what users would miss, such as guide sessions."""
    return Path(os.environ.get('XDG_STATE_HOME') or Path.home() / '.local/state') / 'voice_intent'


def read_text(path: Path) -> str:
    """Read a UTF-8 file, with or without a byte-order mark."""
    try:
        return path.expanduser().read_text(encoding='utf-8-sig')
    except UnicodeDecodeError:
        raise InputError(f'{path}: not UTF-8 text; save it as UTF-8') from None
    except OSError as error:
        raise InputError(f'{path}: {error.strerror}') from None
