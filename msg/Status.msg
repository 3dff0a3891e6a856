# The vehicle as the bridge sees it. A figure that is not known is NaN.
string CONTROL_NONE="none"  # no link to the autopilot
string CONTROL_VOICE="voice"
string CONTROL_PILOT="pilot"
string CONTROL_FAILSAFE="failsafe"
string CONTROL_MISSION="mission"

builtin_interfaces/Time stamp
Token token

bool connected
bool ready  # the bridge has learned enough of the vehicle to judge a plan
float32 telemetry_age_s
string vehicle_class
bool on_wing
string mode  # as MAVROS spells it
bool armed
bool airborne
bool moving

bool local_position_valid
NedPose pose
float32 north_m_s
float32 east_m_s
float32 down_m_s
bool global_position_valid
float64 latitude_deg
float64 longitude_deg
float32 amsl_m
bool home_valid
NedPose home
float32 above_home_m
float32 from_home_m

float32 battery_fraction
float32 battery_v
bool gps_ok
bool ready_to_arm
string[] faults  # PX4's failing health and estimator flags, such as "magnetometer"

string control  # who has the vehicle
string commander_id  # the client that holds command
string[] client_ids  # every client whose heartbeat is arriving
string activity  # the type of the running step, or empty at rest
string plan_id
string trace_id
string plan_json
uint32 step_index
uint32 step_count
Outcome last_outcome
string resumable_plan_json  # what is left of the last plan that was cut short, from here; or empty
string last_stop_trace_id
bool last_stop_declined
Reason last_stop_reason  # why it was declined, or what stopping means for this vehicle
Reason[] warnings  # those that hold now

# A new field would change the ROS type and cut off older programs, so later additions go into
# this JSON object. Ignore keys that you do not know.
string extras_json
