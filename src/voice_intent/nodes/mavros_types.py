"""Import this before `mavros_msgs`. It adds our stand-ins only if the real package is absent."""

import ctypes
import sys
from importlib.util import find_spec
from pathlib import Path

from voice_intent import msg

STANDINS_DIR = Path(msg.__file__).parents[1] / '_standins'


def _load_standins() -> None:
    # Last on the path, so that any real package comes first.
    sys.path.append(str(STANDINS_DIR / 'python'))
    for package in ('geographic_msgs', 'mavros_msgs'):
        found = find_spec(package)
        if found and STANDINS_DIR in Path(found.origin or '').parents:
            # ROS opens these by name, and finds them only if they are already loaded.
            for library in sorted(STANDINS_DIR.glob(f'lib{package}__*.so')):
                ctypes.CDLL(str(library))


_load_standins()
