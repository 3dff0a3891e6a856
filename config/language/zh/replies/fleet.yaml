stop: 停
from_vehicle: '{call_sign}：{text}'
go_ahead: 请讲。
not_answering: 没有回应。
which_vehicle: 哪一架？请先说{call_signs}。
between_call_signs: 或
