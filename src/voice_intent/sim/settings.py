"""The ROS parameters of the simulated vehicle."""

from pydantic import Field

from voice_intent.sim.scenario import Scenario


class SimSettings(Scenario):
    mission: bool = Field(True, description=Scenario.model_fields['mission'].description)
    mavros_prefix: str = Field(
        'mavros', min_length=1, description="The namespace of MAVROS's topics and services."
    )
    speed: float = Field(
        1.0,
        ge=0.1,
        le=100,
        description='Simulated seconds for each real one, at most. Unless it is 1, the bridge '
        'needs use_sim_time.',
    )
