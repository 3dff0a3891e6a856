# Sent several times a second by every client that is able to send a stop.
string client_id
Token token  # the latest seen, so that a late or replayed beat counts for nothing
bool talking  # a reply is being spoken or an utterance heard, so this is not silence
bool yields  # any other client may take command from this one without asking
