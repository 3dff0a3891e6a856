"""The limits and choices of the executor. They are also the bridge's ROS parameters."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

Positive = Annotated[float, Field(gt=0)]


class FlightSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra='forbid', allow_inf_nan=False)

    speed_m_s: float = Field(
        2.0, ge=0.1, le=12, description='Speed of a move. A plan may ask for less.'
    )
    vertical_speed_m_s: float = Field(
        1.0, ge=0.1, le=3, description='Top rate of climb or descent in a move.'
    )
    acceleration_m_s2: float = Field(
        1.0, ge=0.1, le=5, description='Top acceleration of a move by Offboard. A stop is harder.'
    )
    turn_rate_deg_s: float = Field(
        45.0, ge=5, le=120, description='Top rate of a turn or an orbit by Offboard.'
    )
    takeoff_height_m: Positive = Field(2.5, description='Height of a takeoff that names none.')

    ceiling_m: Positive = Field(30.0, description='Greatest height above home.')
    floor_m: float = Field(
        0.5, description='Least height above home for a move or a takeoff. Negative is below home.'
    )
    max_distance_m: Positive = Field(100.0, description='Greatest level distance from home.')
    max_leg_m: Positive = Field(100.0, description='Length of the longest single move.')
    max_steps: int = Field(
        100, ge=1, le=500, description='Most actions in one plan. Setting a speed is not counted.'
    )
    max_plan_version: int = Field(
        2, ge=1, le=2, description='1 refuses turns, orbits, places and all else of version 2.'
    )
    fence_file: str = Field(
        '',
        description='A GeoJSON file or QGroundControl plan with areas to stay in and keep out of. '
        'Empty: no fence.',
    )
    fence_margin_m: float = Field(
        1.0, ge=0, description='How far a path must keep from the edge of the fence.'
    )
    indoor: bool = Field(
        False, description='Keep inside the box, and never use the global position.'
    )
    box_north_min_m: float = Field(-2.0, description='Indoor box: south side, in the local frame.')
    box_north_max_m: float = Field(2.0, description='Indoor box: north side, in the local frame.')
    box_east_min_m: float = Field(-2.0, description='Indoor box: west side, in the local frame.')
    box_east_max_m: float = Field(2.0, description='Indoor box: east side, in the local frame.')

    battery_floor: float = Field(
        0.2,
        ge=0,
        lt=1,
        description='Fraction of charge at which `fallback_action` is taken. No plan may be '
        'expected to end below it. Zero: the battery is ignored.',
    )
    endurance_s: Positive = Field(
        900.0,
        description='Flight time on a full battery. A faster drain measured in flight replaces it.',
    )

    token_max_age_s: Positive = Field(8.0, description='A goal with an older token is refused.')
    heartbeat_timeout_s: Positive = Field(
        2.0, description="A move ends in a hold after this long without the commander's heartbeat."
    )
    fallback_after_s: Positive = Field(
        30.0, description='`fallback_action` is taken after this long without that heartbeat.'
    )
    fallback_action: Literal['return_home', 'land', 'hold'] = Field(
        'return_home',
        description='What follows a lost heartbeat or the battery floor. With no global position '
        'a return becomes a landing.',
    )
    required_guide: str = Field(
        '', description='A guide that must be passed before each takeoff. Empty: none.'
    )

    allow_fixed_wing_takeoff: bool = Field(
        False, description='Let a fixed wing take off. Its motor can start on arming.'
    )
    allow_fixed_wing_landing: bool = Field(
        False, description='Let a fixed wing land in place, spiralling down where it is.'
    )
    circling_floor_m: Positive = Field(
        20.0, description='On the wing, the least height above home at which to circle.'
    )

    @model_validator(mode='after')
    def _limits_agree(self) -> 'FlightSettings':
        for low, high in (
            ('floor_m', 'takeoff_height_m'),
            ('takeoff_height_m', 'ceiling_m'),
            ('box_north_min_m', 'box_north_max_m'),
            ('box_east_min_m', 'box_east_max_m'),
            ('heartbeat_timeout_s', 'fallback_after_s'),
        ):
            if getattr(self, low) > getattr(self, high):
                raise ValueError(f'{low} ({getattr(self, low)}) is above {high}; change one')
        if self.indoor and self.fence_file:
            raise ValueError('a fence needs the global position: unset indoor or fence_file')
        return self
