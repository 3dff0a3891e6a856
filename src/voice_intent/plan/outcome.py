"""How a plan ends, and why."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum


class Outcome(str, Enum):
    COMPLETED = 'completed'
    REFUSED = 'refused'
    STOPPED = 'stopped'
    TAKEN_OVER = 'taken_over'
    FAILSAFE = 'failsafe'
    LINK_LOST = 'link_lost'
    FAILED = 'failed'


@dataclass(frozen=True)
class Reason:
    """A cause in no language. The code names a reply, and the figures fill it in."""

    code: str
    figures: Mapping[str, float | str] = field(default_factory=dict)
