# Something to say to the operator.
uint8 CHAT=0
uint8 NORMAL=1
uint8 WARNING=2  # cuts in ahead of the others

builtin_interfaces/Time stamp
string text
string language
uint8 urgency
string kind  # read_back, question, flying, outcome, refusal, status, dialog, chat, warning, ...
string trace_id
string session_id
string client_id  # who is answered; empty for everyone
bool last  # nothing more follows until the operator speaks again
bool awaits_answer  # the next utterance needs no wake word
string[] answers  # the expected answers, where they are a closed set
string pending_plan_id  # set while a plan waits for its confirmation
string plan_json  # the plan that this is about, if any
NedPose[] path  # where a pending plan would fly
string outcome  # set when that plan has ended: a name from Outcome
string reason_code
string extras_json  # see Status.extras_json
