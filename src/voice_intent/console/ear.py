"""Cuts a phone's audio into what was said with the button down, and glances for a stop.

A state machine with no I/O or clock: time is the count of frames.
"""

import io
import uuid
import wave
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from voice_intent.audio.likeness import sounds
from voice_intent.audio.recogniser import SAMPLE_RATE_HZ
from voice_intent.audio.vad import FRAME_S, SPEECH_ENDS, SPEECH_STARTS
from voice_intent.console.limits import MAX_TALK_S

# All in frames. The detector fires a little late, so some audio before it does is kept.
_LEAD_IN = round(0.32 / FRAME_S)
_LONGEST_GLANCE = round(2.5 / FRAME_S)
_GLANCE_EVERY = round(0.8 / FRAME_S)
_PAUSE = round(0.1 / FRAME_S)
_BURST_GAP = round(0.35 / FRAME_S)
_LONGEST_TAKE = round(MAX_TALK_S / FRAME_S)
_FEWEST_SPEECH = 2
# Speech this near the start of a take may have lost its first word.
_EDGE = 3
_MOST_WAITING_BURSTS = 3


@dataclass
class Take:
    """What was said with the button down."""

    trace_id: str = field(default_factory=lambda: uuid.uuid4().hex)
    frames: list[bytes] = field(default_factory=list)
    too_long: bool = False
    # It may be half a sentence, or hold the phone's own voice, so it must not be acted on unasked.
    doubtful: bool = False


@dataclass
class Burst:
    """Speech between two silences."""

    trace_id: str
    frames: deque[bytes]
    # The button was down, so the words may go on, and will be heard in full later.
    in_take: bool
    over_own_voice: bool = False
    speech_frames: int = 0
    silent_frames: int = 0
    unglanced_frames: int = 0


@dataclass(frozen=True)
class Glance:
    trace_id: str
    audio: bytes
    partial: bool
    over_own_voice: bool


class Ear:
    def __init__(self) -> None:
        self._lead_in: deque[bytes] = deque(maxlen=_LEAD_IN)
        self._is_speech = False
        self._take: Take | None = None
        self._open: Burst | None = None
        self._waiting: deque[Burst] = deque(maxlen=_MOST_WAITING_BURSTS)

    def begin_take(self) -> None:
        self._take = Take()
        self._close_burst()
        # The page sends the moment before the press again.
        self._lead_in.clear()
        self._is_speech = False

    def end_take(self) -> Take | None:
        take, self._take = self._take, None
        if take and self._is_speech:
            take.doubtful = True
        self._close_burst()
        return take

    def feed(self, frame: bytes, speech_probability: float, *, over_own_voice: bool) -> None:
        self._is_speech = speech_probability >= (SPEECH_ENDS if self._is_speech else SPEECH_STARTS)
        if take := self._take:
            take.doubtful |= self._is_speech and (over_own_voice or len(take.frames) < _EDGE)
            take.too_long = len(take.frames) >= _LONGEST_TAKE
            if not take.too_long:
                take.frames.append(frame)
        if self._is_speech and self._open is None:
            trace_id = take.trace_id if take else uuid.uuid4().hex
            self._open = Burst(trace_id, deque(self._lead_in, _LONGEST_GLANCE), bool(take))
        self._lead_in.append(frame)
        if burst := self._open:
            burst.frames.append(frame)
            burst.silent_frames = 0 if self._is_speech else burst.silent_frames + 1
            burst.speech_frames += self._is_speech
            burst.unglanced_frames += self._is_speech
            burst.over_own_voice |= self._is_speech and over_own_voice
            if burst.silent_frames >= _BURST_GAP:
                self._close_burst()

    def next_glance(self) -> Glance | None:
        """Return the speech that is due to be searched for a stop. Ask when the decoder is free."""
        burst = self._waiting.popleft() if self._waiting else self._open
        if burst is None or not _has_news(burst):
            return None
        has_paused = burst is not self._open or burst.silent_frames >= _PAUSE
        if not has_paused and burst.unglanced_frames < _GLANCE_EVERY:
            return None
        # Words that were glanced at while they went on are looked at again when they pause.
        burst.unglanced_frames = 0 if has_paused else 1
        partial = burst.in_take or not has_paused
        return Glance(burst.trace_id, as_wav(burst.frames), partial, burst.over_own_voice)

    def _close_burst(self) -> None:
        if self._open and _has_news(self._open):
            self._waiting.append(self._open)
        self._open = None


def _has_news(burst: Burst) -> bool:
    return burst.speech_frames >= _FEWEST_SPEECH and burst.unglanced_frames > 0


def as_wav(frames: Iterable[bytes]) -> bytes:
    file = io.BytesIO()
    with wave.open(file, 'wb') as sound:
        sound.setparams((1, 2, SAMPLE_RATE_HZ, 0, 'NONE', ''))
        sound.writeframes(b''.join(frames))
    return file.getvalue()


def without_echo(heard: str, spoken: str) -> str:
    """Return the words that were heard but that the phone cannot have spoken."""
    # A clipped "stopped" is heard as "stop".
    own = [sound.spelling for sound in sounds(spoken)]
    kept, start = '', 0
    for sound in sounds(heard):
        if not any(spelling.startswith(sound.spelling) for spelling in own):
            kept += heard[start : sound.end]
        start = sound.end
    return kept.strip()
