# A guide reached one of its ends.
string guide
bool failed  # the end is not a pass, which takes back any earlier pass
string session_id
Token token
