"""The ROS shells."""
