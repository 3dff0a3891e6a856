# What the language model is told about the vehicle.
string vehicle_class "unknown"  # multicopter, fixed_wing, vtol, rover, boat or unknown
int16 mav_type -1  # negative: absent
string px4_version  # empty: absent
string airframe_id  # empty: absent
string current_nav_state  # empty: absent
float64 cruise_alt_m_agl 0.0  # zero: absent
string default_setpoint_frame "local_ned"
bool offboard_capable false
bool home_position_valid false
bool mission_capable true
bool rtl_available true
string extras_json  # an object, or empty
