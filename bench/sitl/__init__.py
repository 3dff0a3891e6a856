"""Scenarios for a real PX4 SITL, flown through real MAVROS."""
