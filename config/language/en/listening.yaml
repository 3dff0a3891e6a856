# The default wake words. "Drone" is not one, because "drone, land" sounds like "don't land".
wake_words: [copilot]
# May come before a wake word.
greetings: [hey, hi, hello, ok, okay]
# Words that begin the rest of a sentence, after a pause.
continuations: [and, then, but, after, before, while, when, once, if, unless, until, at the same time]
# Zero to nine, so that a call sign is the same however its number is written.
digits: [zero, one, two, three, four, five, six, seven, eight, nine]
# Shown to the Whisper model that listens for stops, to favour these words and this style.
stop_prompt: Take off, hover, land. Stop! Abort!
