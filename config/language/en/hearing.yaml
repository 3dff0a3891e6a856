# What Whisper is told came just before the audio. It favours these words, and copies the style.
version: 1
prompt: >-
  Take off to ten meters, fly forward two meters, then hover for five seconds.
  Go left four meters, right, back, climb, descend. North, south, east, west.
  Hold position. Return home and land.
# For an utterance of a word or two. Words that could be taken for commands are favoured equally.
brief_prompt: Take off. Hover. Land. Left. Right. Up. Down. Yes. No. Confirm. Cancel. Abort! Stop!
