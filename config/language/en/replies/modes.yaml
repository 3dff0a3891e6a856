# PX4's modes as pilots name them, by MAVROS's spelling.
MANUAL: Manual
ACRO: Acro
ALTCTL: Altitude
POSCTL: Position
STABILIZED: Stabilized
OFFBOARD: Offboard
AUTO.TAKEOFF: Takeoff
AUTO.LOITER: Hold
AUTO.MISSION: Mission
AUTO.RTL: Return
AUTO.LAND: Land
AUTO.FOLLOW_TARGET: Follow
AUTO.PRECLAND: Precision land
