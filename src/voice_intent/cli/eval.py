"""Score the grammar, a model or a recogniser on labelled rows. Nothing flies.

Each line of FILE is an object with "text" or "audio", "state" (ground, air), "expect" (flight,
stop, no_flight), the "actions" of a flight, and any "id" and "tags".
"""

import argparse
import asyncio
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rich.console import Console
from rich.progress import track

from voice_intent.cli.output import add_json_flag, note, print_result
from voice_intent.cli.readings import Readings, Understood
from voice_intent.cli.rows import read_rows
from voice_intent.cli.scoring import VERDICTS, LabelledRow, Result, report
from voice_intent.conversation.planner import ChatSentence, ModelPlan, ModelPlanner
from voice_intent.conversation.settings import IntentSettings
from voice_intent.conversation.situation import Situation
from voice_intent.errors import InputError, UserError
from voice_intent.language.normalise import detect_language
from voice_intent.language.reading import Language
from voice_intent.llm.factory import service_from_environment
from voice_intent.plan.schema import make_plan

if TYPE_CHECKING:
    from voice_intent.audio.recogniser import Recogniser

# After this many rows in a row with the model down, the rest would say nothing about it.
GIVE_UP_AFTER_ROWS = 5

Read = Callable[[Situation, str], Understood]

_COLUMNS: dict[str, str] = {
    'rows': 'rows',
    **{str(verdict): verdict for verdict in VERDICTS},
    'false_stops': 'false stops',
    'p50_ms': 'p50 ms',
    'p95_ms': 'p95 ms',
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument('file', type=Path, metavar='FILE', help='JSON Lines of labelled rows')
    parser.add_argument(
        '--using',
        type=str.lower,
        choices=('grammar', 'llm', 'both'),
        default='both',
        help='both, the default, is the grammar and then any LLM that is set, as in flight; '
        'llm gives the model every row but the stops, to compare models',
    )
    parser.add_argument(
        '--model', metavar='NAME', help='the speech model for rows with audio, as for `hear`'
    )
    parser.add_argument(
        '--language', type=str.lower, choices=('zh', 'en'), help='of the audio; default: tell'
    )
    parser.add_argument('--phrases', default='', metavar='FILE', help='a file of your own phrases')
    add_json_flag(parser)


def run(args: argparse.Namespace) -> int:
    rows = read_rows(args.file, LabelledRow)
    if not rows:
        raise InputError(f'{args.file}: no rows')
    for row in rows:
        if row.audio:
            row.audio = args.file.expanduser().parent / row.audio.expanduser()
            if not row.audio.is_file():
                raise InputError(f"{row.audio}: no such recording; paths start from FILE's folder")

    settings = IntentSettings(phrases_file=args.phrases)
    with ExitStack() as stack:
        readings = stack.enter_context(Readings(settings, use_model=args.using == 'both'))
        read: Read = readings.read_in
        if args.using == 'llm':
            read = stack.enter_context(closing(_ModelAlone(readings))).read
        has_audio = any(row.audio for row in rows)
        recogniser = _load_recogniser(readings, args) if has_audio else None
        # Loading the word lists is no part of the first row's latency.
        readings.reader.read('起飛 to three meeters', airborne=False)
        scores = report(list(_results(rows, read, recogniser, args.language)))
    print_result(scores, '\n'.join(_lines(scores)), as_json=args.json)
    return 1 if scores['failed'] else 0


class _ModelAlone:
    """Gives the model every text but a stop. Where it fails, the grammar does not step in."""

    def __init__(self, readings: Readings) -> None:
        service = service_from_environment()
        if service is None:
            raise InputError('no LLM is set; set MODEL_PROVIDER or MODEL_API_BASE')
        self._service = service
        self._reader = readings.reader
        self._loop = asyncio.new_event_loop()

    def close(self) -> None:
        self._loop.run_until_complete(self._service.shutdown())
        self._loop.close()

    def read(self, situation: Situation, text: str) -> Understood:
        if self._reader.is_stop(text):
            return Understood(text, 'stop', '')
        return self._loop.run_until_complete(self._ask(situation, text))

    async def _ask(self, situation: Situation, text: str) -> Understood:
        answers = ModelPlanner(self._service).ask(
            text,
            language=detect_language(text),
            context=None,
            airborne=situation.airborne,
            places=situation.places,
            previous=situation.previous,
            session_id='eval',
            trace_id='',
        )
        *_, last = [answer async for answer in answers]
        if isinstance(last, ModelPlan):
            return Understood(text, 'flight', '', make_plan(last.actions, text))
        if isinstance(last, ChatSentence):
            return Understood(text, 'chat', last.text)
        if last.model_down:
            note(f'voice-intent: {last.detail}')
        return Understood(text, 'unanswered', last.detail, model_down=last.model_down)


def _results(
    rows: Sequence[LabelledRow],
    read: Read,
    recogniser: 'Recogniser | None',
    language: Language | None,
) -> Iterator[Result]:
    console = Console(stderr=True)
    rows_down = 0
    for row in track(rows, 'Scoring', console=console, disable=not console.is_terminal):
        text, heard_in_s = _hear(row, recogniser, language) if recogniser else (row.text, 0.0)
        started = time.perf_counter()
        understood = read(row.situation, text)
        seconds = heard_in_s + time.perf_counter() - started
        rows_down = rows_down + 1 if understood.model_down else 0
        if rows_down == GIVE_UP_AFTER_ROWS:
            raise UserError('gave up, as the LLM is down; --using grammar scores without it')
        actions = understood.plan.actions if understood.plan else ()
        yield Result(
            row, text, understood.kind, understood.reply, actions, seconds, understood.model_down
        )


def _load_recogniser(readings: Readings, args: argparse.Namespace) -> 'Recogniser':
    from voice_intent.audio.models import DEMO_MODEL, ensure_model, model_name
    from voice_intent.audio.recogniser import make_recogniser

    model = args.model or DEMO_MODEL
    if model_name(model) == DEMO_MODEL:
        ensure_model(DEMO_MODEL)
    return make_recogniser(model, readings.reader, language=args.language)


def _hear(
    row: LabelledRow, recogniser: 'Recogniser', language: Language | None
) -> tuple[str, float]:
    """Return a row's words, and the seconds that it took to hear them."""
    from voice_intent.audio.recogniser import Hints
    from voice_intent.audio.recordings import read_recording

    if row.audio is None:
        return row.text, 0.0
    samples = read_recording(row.audio)
    started = time.perf_counter()
    hearing = recogniser.hear(samples, Hints(language=language, airborne=row.state == 'air'))
    return hearing.text, time.perf_counter() - started


def _lines(scores: Mapping[str, Any]) -> Iterator[str]:
    """Give the failures first, so that the table stays on the screen."""
    for failure in scores['failures']:
        verdict = 'false stop' if failure['verdict'] == 'exact' else failure['verdict']
        name = '' if failure['id'] is None else f'{failure["id"]!r} '
        yield f'{verdict}: {name}{failure["text"]!r}'
        yield f'    expected {_describe(failure["expected_actions"]) or failure["expect"]}'
        answer = f'{failure["kind"]}: {failure["reply"]}'
        yield f'    got      {_describe(failure["actions"]) or answer}'
    if scores['failures']:
        yield ''
    yield ''.join(title.rjust(_width(title)) for title in _COLUMNS.values())
    groups = {'all': scores}
    groups |= {f'expect {name}': score for name, score in scores['by_expect'].items()}
    groups |= {f'tag {name!r}': score for name, score in scores['by_tag'].items()}
    for name, score in groups.items():
        cells = (f'{score[key]:>{_width(title)}g}' for key, title in _COLUMNS.items())
        yield f'{"".join(cells)}  {score["exact"] / score["rows"]:6.1%}  {name}'


def _width(title: str) -> int:
    return max(len(title), 6) + 2


def _describe(actions: Sequence[Mapping[str, Any]]) -> str:
    return ', '.join(
        ' '.join([action['type'], *(f'{name}={value}' for name, value in action['args'].items())])
        for action in actions
    )
