"""An hour of rotors and other people's talk through the voice node's ear, faster than real time.

A talk folder is one from bench.speech_set, of which the rows that are no command are used, or any
folder of recordings. Each recording is heard once, 10 dB above the rotors.

python -m bench.idle_hour ROTOR_FOLDER TALK_FOLDER...
"""

import argparse
import random
from collections import Counter
from pathlib import Path

import numpy as np

from bench.rotor_noise import audio_files, without_silence
from bench.speech_scoring import read_clips
from voice_intent.audio import assembly
from voice_intent.audio.events import Event, Ignored, StopHeard, Transcribed
from voice_intent.audio.frames import cut_into_frames
from voice_intent.audio.recogniser import SAMPLE_RATE_HZ, Samples
from voice_intent.audio.recordings import read_recording
from voice_intent.audio.settings import VoiceSettings
from voice_intent.cli.output import note
from voice_intent.language.reading import Kind

_ROTOR_RMS = 0.02
_TALK_RMS = _ROTOR_RMS * 10 ** (10 / 20)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('rotor', type=Path, help='a folder of rotor recordings')
    parser.add_argument('talk', type=Path, nargs='+', help='folders of talk')
    parser.add_argument('--minutes', type=float, default=60)
    args = parser.parse_args()

    chance = random.Random(0)
    rotors = [_at_level(read_recording(path), _ROTOR_RMS) for path in audio_files(args.rotor)]
    talk = [path for folder in args.talk for path in _talk_in(folder)]
    chance.shuffle(talk)
    settings = VoiceSettings(engine='whisper', threads=1)
    reader = assembly.load_reader(settings)
    recogniser = assembly.load_recogniser(settings, reader)
    counts: Counter[str] = Counter()
    stops = set()

    def count(event: Event) -> None:
        if isinstance(event, StopHeard):
            stops.add(event.trace_id)
            note(f'stop during {path.name}')
        elif isinstance(event, Transcribed) and event.final:
            counts['passed on'] += 1
            counts['plans'] += bool(reader.read(event.hearing.text, airborne=True).actions)
            note(f'passed on: {event.hearing.text}')
        elif isinstance(event, Ignored):
            counts['ignored'] += 1
            if reader.read(event.text, airborne=True).kind is Kind.FLIGHT:
                counts['kept out by the wake word alone'] += 1
                note(f'a command but for the wake word: {event.text}')

    spotter = assembly.load_spotter(settings, recogniser)
    ear = assembly.make_ear(settings, reader, recogniser, spotter, count)
    ear.listener.attention.airborne = True
    share = int(args.minutes * 60 * SAMPLE_RATE_HZ / len(talk))
    now_s = talk_s = 0.0
    for path in talk:
        rotor = chance.choice(rotors)
        audio = np.resize(np.roll(rotor, chance.randrange(len(rotor))), share)
        speech = _at_level(without_silence(read_recording(path)), _TALK_RMS)[: share // 2]
        audio[share // 4 :][: len(speech)] += speech
        talk_s += len(speech) / SAMPLE_RATE_HZ
        frames = cut_into_frames(audio, now_s)
        for frame in frames:
            ear.replay(frame)
        now_s = frames[-1].at_s
    ear.close()
    print(f'{now_s / 60:.0f} min of rotors, with {len(talk)} recordings ({talk_s:.0f} s) of talk')
    for name in 'plans', 'passed on', 'ignored', 'kept out by the wake word alone':
        print(f'{name}: {counts[name]}')
    print(f'false stops: {len(stops)}')


def _talk_in(folder: Path) -> list[Path]:
    if (folder / 'rows.jsonl').is_file():
        return [clip.path for clip in read_clips(folder) if clip.expect == 'no_flight']
    return audio_files(folder)


def _at_level(samples: Samples, rms: float) -> Samples:
    return samples * np.float32(rms / samples.std())


if __name__ == '__main__':
    main()
