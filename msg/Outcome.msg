# How a plan ended. Every plan has exactly one.
string COMPLETED="completed"
string REFUSED="refused"
string STOPPED="stopped"
string TAKEN_OVER="taken_over"
string FAILSAFE="failsafe"
string LINK_LOST="link_lost"
string FAILED="failed"

string name
Reason reason
string plan_id
string trace_id
uint32 steps_done
string extras_json  # see Status.extras_json
