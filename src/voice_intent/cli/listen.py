"""Check a microphone before flying: its level, its noise, and what is heard. Nothing moves."""

import argparse
import queue
import sys
import time

from pydantic import ValidationError

from voice_intent.audio import assembly
from voice_intent.audio.events import Event, Ignored, Notice, StopHeard, Transcribed
from voice_intent.audio.level_meter import LevelMeter
from voice_intent.audio.portaudio import device_names
from voice_intent.audio.settings import NO_INPUT, VoiceSettings
from voice_intent.audio.sources import Playback, Source
from voice_intent.audio.station import Station
from voice_intent.cli.output import add_json_flag, note, print_result
from voice_intent.errors import InputError, UserError
from voice_intent.language.readback import read_back
from voice_intent.language.reader import Reader
from voice_intent.language.replies import say

_REDRAW_S = 0.1
_CLEAR_LINE = '\r\033[K'


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        'input', nargs='?', default='default', help="part of a microphone's name, or an audio file"
    )
    parser.add_argument('--list', action='store_true', help='list microphones and loudspeakers')
    parser.add_argument('--language', choices=['zh', 'en'], default='auto')
    parser.add_argument('--model', default='', help="a model's name or folder; default: the demo's")
    parser.add_argument(
        '--wake-word',
        action='append',
        default=[],
        metavar='WORD',
        help='take only what begins with this word as a command',
    )
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    if args.list:
        for kind in 'input', 'output':
            for name in device_names(kind):
                print_result({'kind': kind, 'name': name}, f'{kind:7}{name}', as_json=args.json)
        return 0
    settings = assembly.with_any_stop_model(_settings(args))
    events: queue.SimpleQueue[Event] = queue.SimpleQueue()
    station = Station(settings, events.put, lambda speech: None, warn=lambda text: None)
    try:
        _show(station, events, assembly.load_reader(settings), as_json=args.json)
    except KeyboardInterrupt:
        pass
    finally:
        _draw('')
        station.close()
    return 0


def _settings(args: argparse.Namespace) -> VoiceSettings:
    if args.input == NO_INPUT:
        raise InputError('name a microphone or a file; see: voice-intent listen --list')
    try:
        return VoiceSettings(
            input=args.input,
            language=args.language,
            engine='whisper',
            model=args.model,
            activation='wake_word' if args.wake_word else 'always',
            wake_words=tuple(args.wake_word),
            speech_engine='none',
        )
    except ValidationError as error:
        raise InputError.from_validation('listen', error) from None


def _show(
    station: Station, events: 'queue.SimpleQueue[Event]', reader: Reader, *, as_json: bool
) -> None:
    source, ear, meter = station.source, station.ear, LevelMeter()
    assert source
    assert ear
    station.on_frame = lambda frame: meter.add(frame, ear.speech_probability)
    _start(source)
    while not (isinstance(source, Playback) and source.fault and events.empty()):
        if not isinstance(source, Playback):
            station.watch()
        ear.raise_if_failed()
        while not events.empty():
            if described := _describe(events.get(), reader, meter):
                _draw('')
                print_result(*described, as_json=as_json)
        _draw(source.fault.detail if source.fault else meter.bar())
        time.sleep(_REDRAW_S)


def _start(source: Source) -> None:
    source.start()
    while not (source.description or source.fault):
        time.sleep(_REDRAW_S)
    if source.fault and not source.description:
        raise UserError(source.fault.detail)
    note(f'Listening to {source.description}. Say a command; Ctrl-C ends.')


def _describe(
    event: Event, reader: Reader, meter: LevelMeter
) -> tuple[dict[str, object], str] | None:
    if isinstance(event, StopHeard):
        return ({'kind': 'stop'}, 'STOP') if event.partial else None
    if isinstance(event, Ignored):
        return {'kind': 'ignored', 'text': event.text}, f'{event.text}  (no wake word)'
    if isinstance(event, Notice):
        return {'kind': event.name}, say(f'voice.{event.name}', 'en')
    return _describe_words(event, reader, meter) if event.final else None


def _describe_words(
    heard: Transcribed, reader: Reader, meter: LevelMeter
) -> tuple[dict[str, object], str]:
    text, level = heard.hearing.text, meter.of_speech(heard.start_s, heard.end_s)
    reading = reader.read(text, airborne=True)
    if not reading.actions:
        reading = reader.read(text, airborne=False)
    meaning = read_back(reading.actions, reading.language, takeoff_height_m=None)
    meaning = meaning or reading.kind.value
    result = {'kind': 'heard', 'text': text, 'meaning': meaning, **level._asdict()}
    figures = f'speech {level.speech_db} dB, noise {level.noise_db} dB'
    return result, f'{text}  ->  {meaning}  ({"; ".join(filter(None, [figures, level.advice]))})'


def _draw(status: str) -> None:
    if sys.stderr.isatty():
        print(_CLEAR_LINE + status[:79], end='', file=sys.stderr, flush=True)
