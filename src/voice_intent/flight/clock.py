"""The executor has no clock of its own: every call is told the time."""

from typing import NamedTuple


class Now(NamedTuple):
    """Two clocks, which run at the same rate except in a simulation."""

    flight_s: float  # the vehicle's time, for ramps and time-outs
    wall_s: float  # monotonic, for tokens and heartbeats
