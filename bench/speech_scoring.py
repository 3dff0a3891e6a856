"""What the speech benchmarks share: labelled clips, the stock recogniser, and the verdicts."""

from dataclasses import dataclass
from pathlib import Path

from faster_whisper import WhisperModel

from voice_intent.audio.models import find_model
from voice_intent.audio.recogniser import Hearing, Samples
from voice_intent.audio.recordings import read_recording
from voice_intent.cli.readings import Readings
from voice_intent.cli.rows import read_rows
from voice_intent.cli.scoring import LabelledRow
from voice_intent.conversation.proposal import SURE_CONFIDENCE
from voice_intent.plan.comparison import same_actions
from voice_intent.plan.schema import Action


@dataclass(frozen=True)
class Clip:
    path: Path
    language: str
    # flight, stop or no_flight.
    expect: str
    airborne: bool = True
    actions: tuple[Action, ...] = ()

    def samples(self) -> Samples:
        return read_recording(self.path)


class _SpokenRow(LabelledRow):
    lang: str


def read_clips(folder: Path) -> list[Clip]:
    """Read a folder as `bench.speech_set` writes it."""
    return [
        Clip(folder / str(row.audio), row.lang, row.expect, row.state == 'air', row.actions or ())
        for row in read_rows(folder / 'rows.jsonl', _SpokenRow)
    ]


class StockWhisper:
    """faster-whisper as it comes, on the same int8 model."""

    def __init__(self, model: str, threads: int) -> None:
        self._model = WhisperModel(
            str(find_model(model)), device='cpu', compute_type='int8', cpu_threads=threads
        )

    def hear(self, samples: Samples) -> Hearing:
        segments, _ = self._model.transcribe(samples)
        return Hearing(''.join(segment.text for segment in segments).strip())


def verdict(clip: Clip, hearing: Hearing, readings: Readings) -> str:
    """Return right, right_in_doubt, missed, wrong_asked or wrong_unasked."""
    understood = readings.read(
        hearing.text,
        airborne=clip.airborne,
        repaired=hearing.repaired,
        confidence=hearing.confidence,
    )
    if understood.plan is None:
        is_right = clip.expect == 'no_flight' or clip.expect == understood.kind
        return 'right' if is_right else 'missed'
    if clip.expect != 'flight' or not same_actions(understood.plan.actions, clip.actions):
        return 'wrong_asked' if understood.confirm else 'wrong_unasked'
    is_sure = not (
        hearing.repaired
        or hearing.confidence < SURE_CONFIDENCE
        or readings.reader.read(hearing.text, airborne=clip.airborne).repaired
    )
    return 'right' if is_sure else 'right_in_doubt'
