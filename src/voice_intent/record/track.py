"""What a record keeps of the vehicle's status: its state when that changes, and its track."""

import math
from dataclasses import dataclass

from voice_intent.record.events import RECORDER, Event, as_number, measured

# North, east and down, in PX4's local frame.
Position = tuple[float, float, float]

_TRACK_PERIOD_S = 0.19
# At rest a point now and then is enough, which keeps an hour's hover small.
_RESTING_PERIOD_S = 2.0
_RESTING_WITHIN_M = 0.1
_HOME_MOVED_M = 0.5


@dataclass(frozen=True)
class Snapshot:
    """One status of the bridge. A figure that is not known is NaN."""

    flight_s: float
    trace_id: str
    connected: bool
    armed: bool
    airborne: bool
    mode: str
    control: str
    position: Position
    heading_deg: float
    home: Position
    above_home_m: float
    battery_fraction: float


class TrackKeeper:
    def __init__(self) -> None:
        self._state: dict[str, object] = {}
        self._home: Position = (math.nan, math.nan, math.nan)
        self._last: Snapshot | None = None

    def events(self, now: Snapshot, unix_s: float) -> list[Event]:
        events = []
        state: dict[str, object] = {
            name: getattr(now, name)
            for name in ('connected', 'armed', 'airborne', 'mode', 'control')
        }
        # On the ground, home follows the wandering estimate.
        has_home = math.isfinite(sum(now.home))
        home_moved = has_home and not math.dist(now.home, self._home) < _HOME_MOVED_M
        changed = home_moved or state != self._state
        if changed:
            self._state, self._home = state, now.home
            home = [measured(metres) for metres in now.home] if has_home else None
            events.append(Event(unix_s, RECORDER, 'vehicle', fields={**state, 'home': home}))
        in_flight = now.armed or bool(self._last and self._last.armed)
        if in_flight and math.isfinite(sum(now.position)) and (changed or self._is_due(now)):
            self._last = now
            events.append(Event(unix_s, RECORDER, 'track', now.trace_id, _track_fields(now)))
        return events

    def _is_due(self, now: Snapshot) -> bool:
        if self._last is None:
            return True
        rests = math.dist(now.position, self._last.position) < _RESTING_WITHIN_M
        period_s = _RESTING_PERIOD_S if rests else _TRACK_PERIOD_S
        return abs(now.flight_s - self._last.flight_s) >= period_s


def _track_fields(now: Snapshot) -> dict[str, float | None]:
    figures = {
        'flight_s': now.flight_s,
        **dict(zip(('north_m', 'east_m', 'down_m'), now.position, strict=True)),
        'heading_deg': now.heading_deg,
        'above_home_m': now.above_home_m,
        'battery_fraction': now.battery_fraction,
    }
    return {name: measured(figure) for name, figure in figures.items()}


def as_position(value: object) -> Position | None:
    """Return a `[north, east, down]` from an event, or None if it is not one."""
    if not isinstance(value, list) or len(value) != 3:
        return None
    north, east, down = map(as_number, value)
    return None if north is None or east is None or down is None else (north, east, down)


def path_of(route: Event) -> list[Position]:
    """Return the waypoints of the bridge's `route` event."""
    path = route.fields.get('path')
    return list(filter(None, map(as_position, path))) if isinstance(path, list) else []
