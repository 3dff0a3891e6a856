ask_direction: Which way?
ask_distance: How far {direction}?
ask_height: How high?
ask_time: For how many seconds?
too_long: That is longer than {limit} characters. Say less at a time.
unfinished: That command broke off. Say all of it again.
unclear_correction: I can't tell which step to change. Say the whole command again.
height_out_of_range: A takeoff must be above 0 and at most {limit_m} metres.
time_out_of_range: A wait must be above 0 and at most {limit_s} seconds.
distance_out_of_range: A distance must be above 0.
mixed_frames: I can't mix compass directions with forward, back, left or right in one move.
cannot_turn: I can't turn. I can move forward, back, left, right or by the compass.
cannot_go_to_height: I can go to a height only by taking off to it. In the air, say how far up or down.
