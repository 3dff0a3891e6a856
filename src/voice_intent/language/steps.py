"""A step of a plan as it was said: perhaps unfinished, negated or out of order."""

from dataclasses import dataclass, field


class UnreadableError(Exception):
    """The words are known, but they do not add up to an order."""


class RefusalError(Exception):
    """The order is understood and cannot be flown. `reply` names an entry in `grammar.yaml`."""

    def __init__(self, reply: str, **figures: float) -> None:
        super().__init__(reply)
        self.reply = reply
        self.figures = figures


# Each direction's frame, axis and sign. Up, down and bare axes take the frame from elsewhere.
DIRECTIONS = {
    'forward': ('body_ned', 'x', 1),
    'back': ('body_ned', 'x', -1),
    'right': ('body_ned', 'y', 1),
    'left': ('body_ned', 'y', -1),
    'north': ('local_ned', 'x', 1),
    'south': ('local_ned', 'x', -1),
    'east': ('local_ned', 'y', 1),
    'west': ('local_ned', 'y', -1),
    'down': ('', 'z', 1),
    'up': ('', 'z', -1),
    '+x': ('', 'x', 1),
    '-x': ('', 'x', -1),
    '+y': ('', 'y', 1),
    '-y': ('', 'y', -1),
    '+z': ('', 'z', 1),
    '-z': ('', 'z', -1),
}
TIMED = frozenset({'hover', 'hold', 'wait'})
ENDINGS = frozenset({'land', 'return_home'})


@dataclass(slots=True)
class Step:
    # An action's type, `stop`, `turn`, or '' for an amount with no verb.
    kind: str
    # How it follows the step before: '', pause, and, but, then, correct or retract.
    link: str = ''
    # One for a straight move, two for a diagonal.
    directions: list[str] = field(default_factory=list)
    frame: str = ''
    # Metres or seconds, as `measure` says: length, time, or number when no unit was said.
    amount: float | None = None
    measure: str = ''
    # The size of the unit that was said, which a correction may leave out: "ten feet, no, six".
    unit_size: float = 1
    # An amount was begun or hinted at, and must be asked for.
    wants_amount: bool = False
    # The length is a height to reach, not a distance to cover.
    is_target: bool = False
    # A hover's own height, as in "take off and hover at three metres".
    height_m: float | None = None
    has_verb: bool = False
    negated: bool = False
    # Flown at the same time as the step before.
    joined: bool = False
    # Its place in time, where that was said: before, after, first or sooner.
    order: str = ''
    guessed: bool = False

    @property
    def axes(self) -> set[str]:
        return {DIRECTIONS[direction][1] for direction in self.directions}

    @property
    def has_amount(self) -> bool:
        return bool(self.measure)

    def take_amount(self, other: 'Step') -> None:
        self.amount, self.wants_amount = other.amount, other.wants_amount
        self.measure, self.unit_size = other.measure, other.unit_size

    def amend_amount(self, other: 'Step') -> None:
        """Take the amount of a correction or an answer, in which a bare number keeps the unit."""
        if other.measure != 'number' or other.amount is None:
            self.take_amount(other)
            return
        self.amount, self.wants_amount = round(other.amount * self.unit_size, 6), False
        self.measure = 'time' if self.kind in TIMED else 'length'
        self.guessed = True
