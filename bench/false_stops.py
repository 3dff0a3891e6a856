"""How often the quick hearing takes part of a command for a stop, faster than real time.

python -m bench.false_stops SPEECH_FOLDER ROTOR_FOLDER
"""

import argparse
from collections import Counter
from contextlib import closing
from pathlib import Path

from bench.rotor_noise import RotorNoise
from bench.speech_scoring import read_clips
from voice_intent.audio import assembly
from voice_intent.audio.events import Event, StopHeard
from voice_intent.audio.frames import cut_into_frames
from voice_intent.audio.recogniser import NO_HINTS, Hearing, Hints, Recogniser, Samples
from voice_intent.audio.settings import VoiceSettings
from voice_intent.cli.output import note


class NoFullHearing(Recogniser):
    """Leaves the stop spotter to work alone."""

    def hear(self, samples: Samples, hints: Hints = NO_HINTS) -> Hearing:
        return Hearing('')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('speech', type=Path, help='a folder from bench.speech_set')
    parser.add_argument('rotor', type=Path, help='a folder of rotor recordings')
    parser.add_argument('--snr', type=float, default=10, help='in dB')
    parser.add_argument('--every', type=int, default=1, metavar='N', help='take every Nth command')
    args = parser.parse_args()

    settings, recogniser, noise = VoiceSettings(), NoFullHearing(), RotorNoise(args.rotor)
    reader, spotter = assembly.load_reader(settings), assembly.load_spotter(settings, recogniser)
    commands = [clip for clip in read_clips(args.speech) if clip.expect == 'flight'][:: args.every]
    stopped: Counter[str] = Counter()
    for clip in commands:
        events: list[Event] = []
        ear = assembly.make_ear(settings, reader, recogniser, spotter, events.append)
        with closing(ear):
            for frame in cut_into_frames(noise.mix(clip.samples(), args.snr, clip.path.stem)):
                ear.replay(frame)
        if any(isinstance(event, StopHeard) for event in events):
            stopped[clip.language] += 1
            note(f'a stop in {clip.path.name}')
    for language, count in Counter(clip.language for clip in commands).items():
        print(f'{language}: a false stop in {stopped[language]} of {count} commands')


if __name__ == '__main__':
    main()
