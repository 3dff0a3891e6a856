"""Points and headings in PX4's local frame, and its link to latitude and longitude."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

# The sphere that PX4's own projection uses.
EARTH_RADIUS_M = 6_371_000.0


class Ned(NamedTuple):
    """A position in metres, or a velocity in metres a second."""

    north: float
    east: float
    down: float

    def plus(self, other: Ned) -> Ned:
        return Ned(self.north + other.north, self.east + other.east, self.down + other.down)

    def minus(self, other: Ned) -> Ned:
        return Ned(self.north - other.north, self.east - other.east, self.down - other.down)

    def times(self, factor: float) -> Ned:
        return Ned(self.north * factor, self.east * factor, self.down * factor)

    def dot(self, other: Ned) -> float:
        return self.north * other.north + self.east * other.east + self.down * other.down

    def at_down(self, down: float) -> Ned:
        return Ned(self.north, self.east, down)

    @property
    def length(self) -> float:
        return math.hypot(self.north, self.east, self.down)

    @property
    def level_length(self) -> float:
        return math.hypot(self.north, self.east)

    def distance_to(self, other: Ned) -> float:
        return math.dist(self, other)

    def level_distance_to(self, other: Ned) -> float:
        return math.hypot(self.north - other.north, self.east - other.east)


ZERO = Ned(0.0, 0.0, 0.0)


def body_to_local(forward: float, right: float, down: float, heading_rad: float) -> Ned:
    """Turn a displacement along the nose into one along north. Roll and pitch play no part."""
    cos, sin = math.cos(heading_rad), math.sin(heading_rad)
    return Ned(forward * cos - right * sin, forward * sin + right * cos, down)


def angle_between(first_rad: float, second_rad: float) -> float:
    return abs(math.remainder(first_rad - second_rad, math.tau))


@dataclass(frozen=True)
class Anchor:
    """One place known in both frames. The earth is taken as flat around it."""

    position: Ned
    latitude_deg: float
    longitude_deg: float

    def to_local(self, latitude_deg: float, longitude_deg: float) -> tuple[float, float]:
        """Return north and east."""
        north = math.radians(latitude_deg - self.latitude_deg) * EARTH_RADIUS_M
        east_deg = math.remainder(longitude_deg - self.longitude_deg, 360)
        east = math.radians(east_deg) * self._parallel_radius_m
        return self.position.north + north, self.position.east + east

    def to_global(self, point: Ned) -> tuple[float, float]:
        """Return latitude and longitude."""
        offset = point.minus(self.position)
        latitude = self.latitude_deg + math.degrees(offset.north / EARTH_RADIUS_M)
        longitude = self.longitude_deg + math.degrees(offset.east / self._parallel_radius_m)
        return latitude, math.remainder(longitude, 360)

    @property
    def _parallel_radius_m(self) -> float:
        return EARTH_RADIUS_M * math.cos(math.radians(self.latitude_deg))


def off_leg_m(point: Ned, start: Ned, end: Ned) -> float:
    """Return how far a point is beside a leg, or above or below both of its ends."""
    north, east = end.north - start.north, end.east - start.east
    point_north, point_east = point.north - start.north, point.east - start.east
    along = (point_north * north + point_east * east) / (north * north + east * east or 1.0)
    along = min(max(along, 0.0), 1.0)
    return max(
        math.hypot(point_north - along * north, point_east - along * east),
        point.down - max(start.down, end.down),
        min(start.down, end.down) - point.down,
    )
