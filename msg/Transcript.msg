# One utterance, spoken or typed.
builtin_interfaces/Time stamp  # for logs only
string text
string[] alternatives  # other hearings, best first
string language  # "zh", "en", or empty to tell from the text
bool final true  # a partial transcript can stop the vehicle and do nothing else
float32 confidence 1.0
bool repaired  # the text is a command that sounds like what was heard, so it must be confirmed
string trace_id
string session_id
string client_id
Token token
string answers_plan_id  # a confirm or cancel button quotes Reply.pending_plan_id here
string extras_json  # see Status.extras_json
