"""The intent node's `assistant.*` parameters."""

from pydantic import BaseModel, ConfigDict, Field


class AssistantSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra='forbid', allow_inf_nan=False)

    max_wind_m_s: float = Field(default=8.0, gt=0, description='"Can I fly?": the most wind.')
    max_gust_m_s: float = Field(default=10.0, gt=0, description='"Can I fly?": the most gusts.')
    max_precipitation_mm: float = Field(
        default=0.0, ge=0, description='"Can I fly?": the most rain or snow in the last 15 minutes.'
    )
    min_visibility_m: float = Field(
        default=1000.0, ge=0, description='"Can I fly?": the least visibility.'
    )
    min_temperature_c: float = Field(default=-10.0, description='"Can I fly?": the coldest.')
    max_temperature_c: float = Field(default=40.0, description='"Can I fly?": the hottest.')
    camera_topic: str = Field(
        default='', description='A topic of sensor_msgs Image or CompressedImage. Empty: none.'
    )
    max_frame_age_s: float = Field(
        default=3.0, gt=0, description='A camera frame older than this is called stale.'
    )
