"""The fleet node's parameters."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

_ENTRY = r'^[^=]+=\s*(/[A-Za-z_]\w*)+\s*$'


class FleetSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra='forbid')

    vehicles: list[Annotated[str, Field(pattern=_ENTRY)]] = Field(
        min_length=1,
        description="Each vehicle's call signs and its namespace, as alpha|一号机=/alpha.",
    )

    def call_signs(self) -> dict[str, list[str]]:
        """Return each vehicle's call signs, by namespace."""
        entries = (entry.split('=') for entry in self.vehicles)
        return {
            namespace.strip(): [sign.strip() for sign in signs.split('|')]
            for signs, namespace in entries
        }
