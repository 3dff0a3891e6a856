"""Reasons, and the two ways in which one cuts work short. Each code has a reply in flight.yaml."""

from voice_intent.plan.outcome import Outcome, Reason

_LARGEST_FIGURE = 1e9


def reason(code: str, **figures: float | str) -> Reason:
    """Make a reason whose figures are short enough to be spoken."""
    return Reason(
        code,
        {
            name: _speakable(value) if isinstance(value, float) else value
            for name, value in figures.items()
        },
    )


def _speakable(value: float) -> float:
    # An excess of a few centimetres must not be read out as zero.
    return max(round(min(value, _LARGEST_FIGURE), 1), 0.1) if value > 0 else round(value, 1)


class RefusedError(Exception):
    """An order cannot be flown, and none of it will be."""

    def __init__(self, why: Reason) -> None:
        super().__init__(why.code)
        self.reason = why


class AbortedError(Exception):
    """A manoeuvre cannot go on."""

    def __init__(self, why: Reason, outcome: Outcome = Outcome.FAILED) -> None:
        super().__init__(why.code)
        self.reason = why
        self.outcome = outcome


def refuse_if(why: Reason | None) -> None:
    if why is not None:
        raise RefusedError(why)
