# Brake, hold and drop everything pending. An empty message is a valid stop.
string client_id
string trace_id
bool partial  # heard in an unfinished utterance: stops only a moving vehicle
