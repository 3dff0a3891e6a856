stop: stop
from_vehicle: '{call_sign}: {text}'
go_ahead: Go ahead.
not_answering: Not answering.
which_vehicle: Which vehicle? Start with {call_signs}.
between_call_signs: ' or '
