# What the buttons say to the intent node. The grammar must read each as its action.
say_stop: stop
say_hold: hold position
say_land: land
say_return_home: return home

not_paired: This browser is not paired. Open the address that the console printed, or scan its QR code.
other_language: 中文
sound: Speak replies
map: Plan view
north: N
hint: 'Hold the blue button and speak, or type. Try "take off to 3 metres, then forward 5 metres".'
type_here: Type here
send: Send
photo: Attach a photo
ask_of_photo: Ask about it
photo_sending: Sending the photo…
photo_refused: 'The photo was refused: {why}'
photo_not_sent: The photo was not sent. It may be over 20 MB.
theirs: 'Other operator: {text}'
took: took {time}

stop: STOP
hold: Hold
land: Land
return_home: Return
confirm: Confirm
cancel: Cancel
talk_idle: Hold to talk
talk_opening: Wait…
talk_listening: Speak now
talk_recognising: Recognising…
listening_on: Listening for “stop”
listening_ask: Tap to listen for “stop”
listening_off: Cannot hear “stop”
stop_sending: Sending…
stop_received: Received
stop_declined: Declined. Use the sticks
stop_unanswered: No answer. Use the sticks
stop_not_sent: Not sent. Use the sticks

height: Height
from_home: From home
battery: Battery
mode: Mode
disarmed: Disarmed
armed: Armed
airborne: In the air
unit_metres: m
metres: '{figure} m'
metres_left: '{figure} m to go'
seconds_left: '{figure} s to go'
control_you: You command
control_another: Another commands
control_pilot: Pilot has control
control_failsafe: Failsafe
control_mission: On a mission

link_ok: Link OK
link_connecting: Connecting
link_lost: LINK LOST
link_no_bridge: NO BRIDGE
link_no_autopilot: NO AUTOPILOT
link_unheard: NOT HEARD
link_full: CONSOLE FULL
link_unpaired: NOT PAIRED
link_gone: Link lost. Use the sticks.
cure_lost: STOP will not reach the vehicle. Use the sticks. Reconnecting…
cure_no_bridge: The bridge is silent, so STOP will not work. Use the sticks.
cure_no_autopilot: The bridge cannot reach PX4, so STOP will not work. Use the sticks.
cure_unheard: The vehicle does not hear this phone, so STOP may not work. Use the sticks.
cure_full: Too many pages are open. Close one.
cure_unpaired: Open the address that the console printed, or scan its QR code.

notice_not_sent: No link. That was not sent.
notice_late: That was held up on the way, and is dropped. Say it again.
notice_too_fast: Too much at once. Say it again.
notice_too_long: That was too long. Say it in parts.
notice_no_speech: I heard nothing. Hold the button while you speak.
notice_not_recognised: The voice node did not answer. Type instead.
notice_no_microphone: The microphone is not available. Allow it in the browser's settings.
notice_no_intent: The intent node is not running. Only STOP works.
notice_no_voice: The voice node is not running, so speech is off. Type a command, such as "take off to 3 metres".
notice_stop_sent: The stop was sent.
notice_may_sleep: This browser may let the screen sleep, which loses the link. Turn off auto-lock.
