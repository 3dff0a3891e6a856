"""A model of how PX4 and MAVROS behave, with no ROS and no clock of its own.

Throughout, a horizontal vector is a complex number, north + east * 1j, so that its phase is a
compass heading. Heights are positive up.
"""
