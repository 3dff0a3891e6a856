# The steps of a trace, by the kind of their event.
kind_recognised: Recognised
kind_heard: Heard
kind_routed: Route
kind_classified: Classified
kind_model_call: Model call
kind_model_failed: Model failed
kind_tool_call: Tool call
kind_dialog_turn: Dialog
kind_triage_stage: Triage
kind_plan: Plan
kind_checked: Check
kind_confirmed: Confirmed
kind_route: Flying
kind_command: Command
kind_plan_ended: Ended
kind_reply: Reply
kind_stop_sent: Stop sent
kind_stop: Stop at the bridge
kind_vehicle: Vehicle
kind_health: Health
kind_gap: Lines lost
kind_phone: Console
route_stop: stop word
route_answer: answer to a question
route_dialog: dialog
route_grammar: grammar
route_model: language model
route_assistant: assistant
route_repeated: a repeat, dropped
outcome_completed: completed
outcome_refused: refused
outcome_stopped: stopped
outcome_taken_over: taken over
outcome_failsafe: failsafe
outcome_link_lost: link lost
outcome_failed: failed
unsure: to be confirmed
accepted: accepted
refused: refused
waypoints: 'waypoints: {count}'
state_unlinked: no link to the autopilot
state_disarmed: disarmed
state_armed: armed
state_airborne: in the air
control_pilot: the pilot has control
control_failsafe: a failsafe has control
control_mission: flying a mission
control_voice: ''
control_none: ''

# The report.
title: Flight record
damaged: 'These lines were cut or damaged, and are left out: {lines}'
no_track: There is no track. The vehicle never armed, or reported no position.
timeline: Timeline
latencies: Latencies
summary_utterances: Utterances
summary_completed: Plans completed
summary_highest: Highest
summary_farthest: Farthest from home
summary_flown: Level distance
plot_track: Track (blue) and planned path (yellow)
plot_height: Height
axis_east: east of home, m
axis_north: north of home, m
axis_time: flight time, s
axis_height: above home, m
column_after: After
column_step: Step
column_detail: Detail
column_took: Took
column_stage: Stage
column_count: Count
column_median: Median
column_longest: Longest
stage_recognition: Speech to text
stage_understanding: Words to a plan or reply
stage_model: Model call
stage_tool: Tool call
stage_check: Check by the bridge
stage_start: Go-ahead to the start of the plan
stage_stop: Stop to the bridge
