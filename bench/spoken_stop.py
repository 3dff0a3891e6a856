"""Time from the end of a spoken stop word to the stop, through the voice node's ear in real time.

The baseline is the stop that the same run sends once the utterance has ended and been decoded.

python -m bench.spoken_stop STOP_FOLDER ROTOR_FOLDER
"""

import argparse
import os
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

import numpy as np

from bench.rotor_noise import LEAD_S, RotorNoise, without_silence
from bench.speech_scoring import read_clips
from voice_intent.audio import assembly
from voice_intent.audio.ear import Ear
from voice_intent.audio.events import Event, StopHeard
from voice_intent.audio.frames import cut_into_frames
from voice_intent.audio.recogniser import SAMPLE_RATE_HZ, Samples
from voice_intent.audio.recordings import read_recording
from voice_intent.audio.settings import VoiceSettings
from voice_intent.cli.output import note

AIM_S = 0.3
_TAIL_S = 10.0
_STEP = SAMPLE_RATE_HZ // 100
# Short enough that the command before it is still being decoded.
_PAUSE_S = 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('speech', type=Path, help='a folder from bench.speech_set, of stop words')
    parser.add_argument('rotor', type=Path, help='a folder of rotor recordings')
    parser.add_argument('--snr', type=float, default=10, help='in dB')
    parser.add_argument('--model', default='')
    parser.add_argument('--phrases', default='', help='a file of your own phrases')
    parser.add_argument('--after', type=Path, help='a recording of a command to say before each')
    parser.add_argument('--every', type=int, default=1, metavar='N', help='take every Nth stop')
    args = parser.parse_args()

    settings = VoiceSettings(engine='whisper', model=args.model, phrases_file=args.phrases)
    reader = assembly.load_reader(settings)
    recogniser = assembly.load_recogniser(settings, reader)
    spotter = assembly.load_spotter(settings, recogniser)
    noise = RotorNoise(args.rotor)
    stops: list[tuple[float, bool]] = []

    def note_stop(event: Event) -> None:
        if isinstance(event, StopHeard):
            stops.append((time.monotonic(), event.partial))

    delays_s: dict[str, list[tuple[float | None, float | None]]] = defaultdict(list)
    for clip in [clip for clip in read_clips(args.speech) if clip.expect == 'stop'][:: args.every]:
        speech = _to_end_of_word(without_silence(clip.samples()))
        word_s = len(speech) / SAMPLE_RATE_HZ
        if args.after:
            command = without_silence(read_recording(args.after))
            pause = np.zeros(int(_PAUSE_S * SAMPLE_RATE_HZ), np.float32)
            speech = np.concatenate([command * speech.std() / command.std(), pause, speech])
        audio = noise.mix(speech, args.snr, clip.path.stem, _TAIL_S)
        stops.clear()
        ear = assembly.make_ear(settings, reader, recogniser, spotter, note_stop)
        end_s = _play(ear, audio, LEAD_S + len(speech) / SAMPLE_RATE_HZ)
        if any(at_s < end_s - word_s for at_s, _ in stops):
            print(f'{clip.path.name}: a false stop, before the word; left out')
            continue
        first = min((at_s - end_s for at_s, _ in stops), default=None)
        final = min((at_s - end_s for at_s, partial in stops if not partial), default=None)
        delays_s[clip.language].append((first, final))
        note(f'{clip.path.name}: {first and round(first, 2)} s')

    print(f'{assembly.model_of(settings)}, {args.snr:g} dB, load {os.getloadavg()[0]:.1f}')
    for language, pairs in delays_s.items():
        for name, column in zip(('first stop', 'baseline'), zip(*pairs, strict=True), strict=True):
            print(f'{language} {name:10} {_summary(column)}')


def _to_end_of_word(speech: Samples) -> Samples:
    """Cut off what is more than 25 dB below the loudest 10 ms, such as breath and room."""
    powers = (speech[: len(speech) // _STEP * _STEP].reshape(-1, _STEP) ** 2).mean(1)
    return speech[: (np.flatnonzero(powers > powers.max() / 10**2.5)[-1] + 1) * _STEP]


def _play(ear: Ear, audio: Samples, speech_s: float) -> float:
    """Feed audio in real time until the ear is done, and return when the speech ended."""
    ear.start()
    start_s = time.monotonic()
    for frame in cut_into_frames(audio, start_s):
        time.sleep(max(0.0, frame.at_s - time.monotonic()))
        ear.captured(frame)
        if frame.at_s > start_s + speech_s + 0.5 and not ear.listener.is_hearing:
            break
    ear.close()
    return start_s + speech_s


def _summary(delays_s: tuple[float | None, ...]) -> str:
    heard = [delay_s for delay_s in delays_s if delay_s is not None]
    counts = f'heard {len(heard)}/{len(delays_s)}, in time {sum(d <= AIM_S for d in heard)}'
    if not heard:
        return counts
    return f'{counts}, median {1000 * median(heard):.0f} ms, worst {1000 * max(heard):.0f} ms'


if __name__ == '__main__':
    main()
