"""Time from the end of speech to the plan, beside stock faster-whisper after a 0.8 s silence.

Ours is the voice node's own listener, stop spotter included, fed in real time. The two take
turns on each clip, with the same model and threads.

python -m bench.speech_speed SPEECH_FOLDER ROTOR_FOLDER
"""

import argparse
import os
import queue
import time
from pathlib import Path
from statistics import mean, median

from bench.rotor_noise import RotorNoise
from bench.speech_scoring import StockWhisper, read_clips, verdict
from voice_intent.audio.assembly import load_recogniser, load_spotter, make_ear, model_of
from voice_intent.audio.ear import Ear
from voice_intent.audio.events import Event, Transcribed
from voice_intent.audio.frames import cut_into_frames
from voice_intent.audio.recogniser import SAMPLE_RATE_HZ, Hearing, Samples
from voice_intent.audio.settings import VoiceSettings
from voice_intent.cli.output import note
from voice_intent.cli.readings import Readings

STOCK_SILENCE_S = 0.8
_TAIL_S = 8.0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('speech', type=Path, help='a folder from bench.speech_set')
    parser.add_argument('rotor', type=Path, help='a folder of rotor recordings')
    parser.add_argument('--snr', type=float, default=10, help='in dB')
    parser.add_argument('--threads', type=int, default=2)
    parser.add_argument('--every', type=int, default=1, metavar='N', help='take every Nth command')
    args = parser.parse_args()

    commands = [clip for clip in read_clips(args.speech) if clip.expect == 'flight'][:: args.every]
    noise = RotorNoise(args.rotor)
    settings = VoiceSettings(engine='whisper', activation='always', threads=args.threads)
    stock = StockWhisper(model_of(settings), args.threads)
    delays_s: dict[str, list[float]] = {'ours': [], 'stock': []}
    exact = dict.fromkeys(delays_s, 0)
    with Readings(use_model=False) as readings:
        recogniser = load_recogniser(settings, readings.reader)
        spotter = load_spotter(settings, recogniser)
        for warming in recogniser, stock:
            warming.hear(commands[0].samples())
        for clip in commands:
            audio = noise.mix(clip.samples(), args.snr, clip.path.stem, _TAIL_S)
            speech_end_s = len(audio) / SAMPLE_RATE_HZ - _TAIL_S
            events: queue.SimpleQueue[Event] = queue.SimpleQueue()
            ear = make_ear(settings, readings.reader, recogniser, spotter, events.put)
            ear.listener.attention.airborne = clip.airborne
            ear.start()
            for name in delays_s:
                started_s = time.monotonic()
                if name == 'ours':
                    hearing = _listen(ear, audio, events, started_s)
                    started_s += speech_end_s
                else:
                    ear.close()
                    started_s = time.monotonic() - STOCK_SILENCE_S
                    hearing = stock.hear(
                        audio[: int((speech_end_s + STOCK_SILENCE_S) * SAMPLE_RATE_HZ)]
                    )
                exact[name] += verdict(clip, hearing, readings).startswith('right')
                delays_s[name].append(time.monotonic() - started_s)
                note(f'{clip.path.name} {name} {delays_s[name][-1]:.2f} s: {hearing.text}')
    print(f'{len(commands)} commands at {args.snr:g} dB, load {os.getloadavg()[0]:.1f}')
    for name, delays in delays_s.items():
        print(
            f'{name}: median {median(delays):.2f} s, mean {mean(delays):.2f} s, '
            f'worst {max(delays):.2f} s, {exact[name]} exact plans'
        )
    print(f'ratio of medians: {median(delays_s["stock"]) / median(delays_s["ours"]):.2f}')


def _listen(
    ear: Ear, audio: Samples, events: 'queue.SimpleQueue[Event]', start_s: float
) -> Hearing:
    """Play `audio` to the ear in real time, until it gives a final transcript."""
    for frame in cut_into_frames(audio, start_s):
        while (wait_s := frame.at_s - time.monotonic()) > 0:
            try:
                event = events.get(timeout=wait_s)
            except queue.Empty:
                break
            if isinstance(event, Transcribed) and event.final:
                return event.hearing
        ear.captured(frame)
    return Hearing('')


if __name__ == '__main__':
    main()
