"""A model of how PX4 and MAVROS behave."""
