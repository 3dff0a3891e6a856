# rosidl generates this package, without types.
from typing import Any

def __getattr__(name: str) -> Any: ...
