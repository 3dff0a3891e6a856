"""From audio to plan under rotor noise, beside stock faster-whisper with the same parser.

python -m bench.speech_accuracy SPEECH_FOLDER ROTOR_FOLDER [--talk FOLDER...]
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

from bench.rotor_noise import RotorNoise, audio_files
from bench.speech_scoring import Clip, StockWhisper, read_clips, verdict
from voice_intent.audio.models import DEMO_MODEL
from voice_intent.audio.recogniser import Hints, make_recogniser
from voice_intent.cli.output import note
from voice_intent.cli.readings import Readings

VERDICTS = 'right', 'right_in_doubt', 'missed', 'wrong_asked', 'wrong_unasked'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('speech', type=Path, help='a folder from bench.speech_set')
    parser.add_argument('rotor', type=Path, help='a folder of rotor recordings')
    parser.add_argument(
        '--talk',
        type=Path,
        nargs='*',
        default=[],
        help='folders of talk that is no command; a file named stop* is a stop',
    )
    parser.add_argument('--snr', nargs='+', default=['clean', '10', '5', '0'], help='in dB')
    parser.add_argument('--every', type=int, default=1, metavar='N', help='take every Nth clip')
    parser.add_argument('--model', default=DEMO_MODEL)
    parser.add_argument('--threads', type=int, default=1)
    parser.add_argument(
        '--stock-every',
        type=int,
        default=1,
        metavar='N',
        help='give the slow stock recogniser every Nth command; 0 leaves it out',
    )
    args = parser.parse_args()

    clips = read_clips(args.speech)[:: args.every] + [
        Clip(path, folder.name, 'stop' if path.name.startswith('stop') else 'no_flight')
        for folder in args.talk
        for path in audio_files(folder)
    ]
    commands = [clip for clip in clips if clip.expect == 'flight']
    compared = commands[:: args.stock_every] if args.stock_every else []
    noise = RotorNoise(args.rotor)
    stock = StockWhisper(args.model, args.threads)
    print('| Noise | Recogniser | Set | Expected | Clips |', ' | '.join(VERDICTS), '|')
    with Readings(use_model=False) as readings:
        ours = make_recogniser(args.model, readings.reader, threads=args.threads)
        for snr in args.snr:
            counts: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
            for clip in clips:
                audio = noise.mix(
                    clip.samples(), None if snr == 'clean' else float(snr), clip.path.stem
                )
                hearing = ours.hear(audio, Hints(airborne=clip.airborne))
                result = verdict(clip, hearing, readings)
                counts['ours', clip.language, clip.expect][result] += 1
                if result != 'right':
                    note(f'{snr} {clip.path.name} {result}: {hearing}')
                if clip in compared:
                    counts['ours, same clips', clip.language, clip.expect][result] += 1
                    result = verdict(clip, stock.hear(audio), readings)
                    counts['stock', clip.language, clip.expect][result] += 1
            for group, count in sorted(counts.items()):
                cells = [snr, *group, count.total(), *(count[name] for name in VERDICTS)]
                print('|', ' | '.join(map(str, cells)), '|', flush=True)


if __name__ == '__main__':
    main()
