woken: Go ahead.
overflow: I lost some audio. Please say that again.
too_long: That was too long. Please say it in parts.
microphone_dead: The microphone is not working. I cannot hear a stop.
microphone_muted: The microphone is silent. I cannot hear a stop.
microphone_back: The microphone is working again.
link_lost: The link to the vehicle is lost. A stop will not reach it.
link_back: The link to the vehicle is back.
not_delivered: I cannot reach the vehicle. That was not sent.
recording_ended: The recording has ended. I cannot hear a stop.
sound_check: Sound check.
