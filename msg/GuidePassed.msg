# A guide reached an end that counts as a pass.
string guide
string session_id
Token token
