"""Speaks a file of labelled sentences in synthetic voices, for the speech benchmarks.

python -m bench.speech_set bench/data/held_out_speech.jsonl FOLDER
"""

import argparse
import json
import random
from itertools import cycle
from pathlib import Path

import soundfile
import soxr

from voice_intent.audio.recogniser import SAMPLE_RATE_HZ
from voice_intent.audio.voices import VOICE_RATE_HZ, neural_voice
from voice_intent.files import read_text

# Recognition is tuned on the first set and measured on the second.
VOICES = {
    'tuning': {
        'zh': ['zf_xiaoxiao', 'zf_xiaobei', 'zm_yunjian', 'zm_yunxia'],
        'en': ['af_heart', 'af_nova', 'am_adam', 'am_puck', 'bf_alice', 'bm_lewis'],
    },
    'held_out': {
        'zh': ['zf_xiaoni', 'zf_xiaoyi', 'zm_yunxi', 'zm_yunyang'],
        'en': ['af_bella', 'af_sarah', 'am_michael', 'am_fenrir', 'bf_emma', 'bm_george'],
    },
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('rows', type=Path, help='JSON Lines with id, lang and text')
    parser.add_argument('folder', type=Path, help='gets the audio and rows.jsonl')
    parser.add_argument('--voices', choices=VOICES, default='held_out')
    args = parser.parse_args()

    speakers = {language: cycle(names) for language, names in VOICES[args.voices].items()}
    speeds = random.Random(0)
    args.folder.mkdir(parents=True, exist_ok=True)
    with (args.folder / 'rows.jsonl').open('w', encoding='utf-8', buffering=1) as listing:
        for row in map(json.loads, read_text(args.rows).splitlines()):
            row |= {'voice': next(speakers[row['lang']]), 'audio': f'{row["id"]}.flac'}
            speech = neural_voice(row['voice']).render(row['text'], speeds.uniform(0.9, 1.15))
            speech = soxr.resample(speech, VOICE_RATE_HZ, SAMPLE_RATE_HZ)
            soundfile.write(args.folder / row['audio'], speech.clip(-1, 1), SAMPLE_RATE_HZ)
            print(json.dumps(row, ensure_ascii=False), file=listing)


if __name__ == '__main__':
    main()
