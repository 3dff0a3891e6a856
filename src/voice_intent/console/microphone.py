"""One phone's microphone: finds its speech, and listens in it for a stop."""

import asyncio
from collections import deque
from collections.abc import Callable

import numpy as np

from voice_intent.audio.vad import FRAME_SAMPLES, VoiceDetector
from voice_intent.console.board import Board
from voice_intent.console.ear import Ear, Glance, as_wav, without_echo
from voice_intent.console.ports import Nodes, NotRecognisedError
from voice_intent.console.stopping import Stopper
from voice_intent.language.normalise import detect_language
from voice_intent.language.reader import Reader

_FRAME_BYTES = 2 * FRAME_SAMPLES
_HEADER_BYTES = 2
_REMEMBERED_REPLIES = 2


class Microphone:
    def __init__(
        self, nodes: Nodes, board: Board, reader: Reader, stopper: Stopper, hush: Callable[[], None]
    ) -> None:
        self.ear = Ear()
        # What the phone has been saying.
        self.spoken: deque[str] = deque(maxlen=_REMEMBERED_REPLIES)
        self._nodes = nodes
        self._board = board
        self._reader = reader
        self._stopper = stopper
        self._hush = hush
        self._detector: VoiceDetector | None = None
        self._has_audio = asyncio.Event()
        self._stopped: tuple[str, bool] | None = None

    async def take(self, chunk: bytes) -> None:
        """Take whole frames of 16-bit audio, after one sample that is 1 while the phone speaks."""
        over_own_voice, audio = any(chunk[:_HEADER_BYTES]), chunk[_HEADER_BYTES:]
        if len(audio) % _FRAME_BYTES:
            raise ValueError('audio comes in whole frames')
        frames = [audio[at : at + _FRAME_BYTES] for at in range(0, len(audio), _FRAME_BYTES)]
        probabilities = await asyncio.to_thread(self._speech_probabilities, frames)
        for frame, probability in zip(frames, probabilities, strict=True):
            self.ear.feed(frame, probability, over_own_voice=over_own_voice)
        self._has_audio.set()

    async def listen_for_stops(self) -> None:
        await self._has_audio.wait()
        # The voice node loads its model at the first glance, which must not be a stop's.
        await self._words_in(as_wav([bytes(_FRAME_BYTES)]), '')
        while await self._has_audio.wait():
            self._has_audio.clear()
            while glance := self.ear.next_glance():
                # A partial stop means nothing at rest, and would only slow the full hearing.
                if self._board.may_be_moving or not glance.partial:
                    self._judge(glance, await self._words_in(glance.audio, glance.trace_id))

    async def _words_in(self, audio: bytes, trace_id: str) -> str:
        try:
            return (await self._nodes.recognise(audio, trace_id, glance=True)).text
        except NotRecognisedError:
            return ''

    def _speech_probabilities(self, frames: list[bytes]) -> list[float]:
        self._detector = self._detector or VoiceDetector()
        samples = (np.frombuffer(frame, '<i2') / np.float32(32768) for frame in frames)
        return list(map(self._detector.probability, samples))

    def _judge(self, glance: Glance, text: str) -> None:
        words = without_echo(text, ' '.join(self.spoken)) if glance.over_own_voice else text
        if not self._reader.is_stop(words, partial=glance.partial):
            if words != text and self._reader.is_stop(text, partial=True):
                # If it was the operator after all, the next stop will be heard.
                self._hush()
        elif self._stopped not in ((glance.trace_id, glance.partial), (glance.trace_id, False)):
            self._stopped = glance.trace_id, glance.partial
            if glance.partial:
                self._stopper.stop(glance.trace_id, by='voice', partial=True)
            else:
                # Whatever else was overheard goes no further: it can stop, and no more.
                self._stopper.stop_and_report(glance.trace_id, detect_language(words), by='voice')
