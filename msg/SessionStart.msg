# Latched. It informs the prompt only: the bridge decides from its own telemetry.
string session_id
Px4Context px4
string json  # the "session.start" JSON form; when set, it is read in place of the fields above
