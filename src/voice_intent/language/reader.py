"""The grammar: an utterance in, a `Reading` out. It answers only if it accounts for every word."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from voice_intent.language.actions import check, missing_part, to_actions, to_steps
from voice_intent.language.clauses import Clauses
from voice_intent.language.lexicon import Lexicon, built_in_lexicon, load_words
from voice_intent.language.normalise import detect_language, normalise
from voice_intent.language.ordering import in_order, merged
from voice_intent.language.phrases import load_phrases
from voice_intent.language.readback import name_directions
from voice_intent.language.reading import Kind, Language, Reading
from voice_intent.language.replies import say
from voice_intent.language.revisions import forbidden_types, revise
from voice_intent.language.scanner import UNKNOWN, scan, segment, tag
from voice_intent.language.sounds import mend
from voice_intent.language.steps import TIMED, Refusal, Step, Unreadable
from voice_intent.language.stops import find_stop
from voice_intent.language.talk import command_words, is_order, talk_kind
from voice_intent.language.templates import Atoms, join_atoms, split_atoms
from voice_intent.language.tokens import ACTIONS, LINKS, PADDING, Token
from voice_intent.plan.schema import Action

MAX_CHARACTERS = 1000
# Parts `Reading.asked` into the command and each answer so far.
_ANSWER_MARK = '\x1e'
_DANGLING = frozenset(
    {'and', 'but', 'then', 'after_last', 'before_last', 'before_next', 'after_next', 'sooner'}
    | {'to', 'at', 'by', 'toward', 'article', 'minus', 'number', 'not', 'correct', 'or'}
)


class Reader:
    """Reads Mandarin, English and a mix of them. It keeps no state, so threads may share it."""

    def __init__(self, phrases_file: Path | None = None) -> None:
        self._lexicon = built_in_lexicon()
        self._own_phrases: list[Atoms] = []
        if phrases_file is not None:
            phrases = load_phrases(phrases_file, lambda text: self.read(text, airborne=True))
            self._own_phrases = list(phrases)
            self._lexicon = Lexicon(self._lexicon.phrases | phrases)

    def read(self, text: str, *, airborne: bool, default_frame: str = 'local_ned') -> Reading:
        if len(text) > MAX_CHARACTERS:
            language = detect_language(text[:MAX_CHARACTERS])
            reply = say('grammar.too_long', language, limit=MAX_CHARACTERS)
            return Reading(Kind.REFUSED, language, reply=reply)
        turn = _Turn(text, detect_language(text), airborne, default_frame)
        tokens = self.scan(text, airborne=airborne)
        stop = find_stop(tokens)
        return turn.read(tokens) if stop is None else turn.read_stop(tokens, stop)

    def answer(
        self, asked_text: str, answer_text: str, *, airborne: bool, default_frame: str = 'local_ned'
    ) -> Reading:
        """Fill in the question that `asked_text` raised.

        If that gives a further question, pass its `asked` as the next `asked_text`.
        """
        asked = asked_text + _ANSWER_MARK + answer_text.replace(_ANSWER_MARK, ' ')
        language = detect_language(answer_text[:MAX_CHARACTERS], detect_language(asked_text))
        if len(asked) > MAX_CHARACTERS:
            return Reading(Kind.OTHER, language)
        command, *answers = (self.scan(t, airborne=airborne) for t in asked.split(_ANSWER_MARK))
        return _Turn(asked, language, airborne, default_frame).read_answers(command, answers)

    def correct(
        self,
        actions: Sequence[Action],
        text: str,
        *,
        airborne: bool,
        default_frame: str = 'local_ned',
    ) -> Reading:
        """Apply a correction such as 不对，三米 or "no, left" to a plan that awaits confirmation."""
        turn = _Turn(text, detect_language(text[:MAX_CHARACTERS]), airborne, default_frame)
        if len(text) > MAX_CHARACTERS:
            return Reading(Kind.OTHER, turn.language)
        return turn.read_correction(to_steps(actions), self.scan(text, airborne=airborne))

    def is_stop(self, text: str, *, partial: bool = False) -> bool:
        """Tell whether `text` orders a stop. `partial` means that more words may follow."""
        if len(text) > MAX_CHARACTERS:
            return False
        tokens = scan(text, lexicon=self._lexicon) if partial else self.scan(text)
        return find_stop(tokens, partial=partial) is not None

    def is_unfinished(self, text: str) -> bool:
        """Tell whether a command breaks off, so that a listener should wait for the rest."""
        if len(text) > MAX_CHARACTERS:
            return False
        tokens = self.scan(text)
        words = [token for token in tokens if token.tag not in PADDING | {'pause', 'vehicle'}]
        if not words or any(word.tag == 'unknown' for word in words):
            return False
        if len(words) > 1 and words[-1].tag in _DANGLING and talk_kind(tokens) is None:
            return True
        opens = {word.tag for word in words} & {'before_next', 'after_next', 'together', 'first'}
        kind = self.read(text, airborne=True).kind
        return kind is Kind.QUESTION or (kind is Kind.OTHER and bool(opens))

    def vocabulary(self, language: str) -> list[str]:
        """Return the everyday command words and the user's own, the most important first."""
        own = [join_atoms(phrase) for phrase in self._own_phrases]
        words = [join_atoms(phrase) for phrase in load_words(language).vocabulary]
        return list(
            dict.fromkeys(words + [text for text in own if detect_language(text) == language])
        )

    def scan(self, text: str, *, airborne: bool = True) -> list[Token]:
        """Tag `text`, with the user's phrases, and with sound-alikes mended if all can be."""
        segments = segment(tuple(split_atoms(normalise(text))), self._lexicon)
        if any(senses is UNKNOWN for _, senses in segments) and (mended := mend(segments)):
            tokens = tag(segment(mended, self._lexicon), airborne=airborne)
            if not any(token.tag in ('unknown', 'number') for token in tokens):
                for token in tokens:
                    token.guessed = True
                return tokens
        return tag(segments, airborne=airborne)


class _Turn:
    """The reading of one utterance."""

    def __init__(self, text: str, language: Language, airborne: bool, default_frame: str) -> None:
        self.language = language
        self._text = text
        self._airborne = airborne
        self._default_frame = default_frame
        self._forbidden: frozenset[str] = frozenset()

    def read(self, tokens: list[Token]) -> Reading:
        if talk := talk_kind(tokens):
            return Reading(talk[0], self.language, topic=talk[1])
        try:
            steps = self._steps(tokens)
            return self._finish(steps, tokens) if steps else self._nothing_to_fly(tokens)
        except Unreadable:
            return Reading(Kind.OTHER, self.language, forbidden=_plainly_forbidden(tokens))
        except Refusal as refusal:
            return self._refuse(refusal)

    def read_stop(self, tokens: list[Token], stop: int) -> Reading:
        """Read the words after a stop as a new plan, less any that name what to stop."""
        rest = tokens[stop + 1 :]
        if tokens[stop].value == 'object':
            end = next((i for i, token in enumerate(rest) if token.tag in LINKS), len(rest))
            if not any(token.tag in ('length', 'time') for token in rest[:end]):
                rest = rest[end:]
        actions: tuple[Action, ...] = ()
        if all(token.tag != 'unknown' for token in tokens):
            actions = self.read(rest).actions
        repaired = any(token.guessed for token in tokens)
        return Reading(Kind.STOP, self.language, actions, repaired, forbidden=self._forbidden)

    def read_answers(self, command: list[Token], answers: list[list[Token]]) -> Reading:
        try:
            steps = self._steps(command)
            for answer in answers:
                _fill_in(steps, revise(self._clauses(answer).steps))
            return self._finish(steps, [token for part in (command, *answers) for token in part])
        except Unreadable:
            return Reading(Kind.OTHER, self.language)
        except Refusal as refusal:
            return self._refuse(refusal)

    def read_correction(self, pending: list[Step], tokens: list[Token]) -> Reading:
        try:
            said = self._clauses(tokens).steps
            new = [step for step in said if not step.negated]
            if len(new) != 1 or said[-1].negated and len(said) > 2 or new[0].order:
                raise Unreadable
            is_whole = new[0].kind and not missing_part(new[0])
            if new[0].link in ('and', 'then') or (is_whole and len(said) == 1 and not new[0].link):
                raise Unreadable
            new[0].link = 'correct'
            # "Three metres, not five" reads as "not five, three metres".
            said.sort(key=lambda step: not step.negated)
            steps = revise(said, pending)
            if len(steps) > len(pending):
                steps = revise(new, pending[: len(steps) - 1])
            reading = self._finish(steps, tokens)
            if reading.kind is not Kind.FLIGHT:
                raise Unreadable
            return replace(reading, repaired=True, forbidden=frozenset())
        except Unreadable:
            return Reading(Kind.OTHER, self.language)
        except Refusal as refusal:
            if refusal.reply == 'unclear_correction' and is_whole:
                return Reading(Kind.OTHER, self.language)
            return self._refuse(refusal)

    def _clauses(self, tokens: list[Token]) -> Clauses:
        if not is_order(tokens):
            raise Unreadable
        return Clauses(command_words(tokens))

    def _steps(self, tokens: list[Token]) -> list[Step]:
        clauses = self._clauses(tokens)
        self._forbidden = forbidden_types(clauses.steps)
        if clauses.link in ('correct', 'retract'):
            return []
        if clauses.link in ('and', 'but', 'then') and clauses.steps:
            raise Refusal('unfinished')
        steps = revise(clauses.steps)
        if steps and steps[-1].kind == 'stop' and not steps[-1].has_amount:
            steps.pop()
        if any(step.kind == 'stop' for step in steps):
            raise Unreadable
        return merged(in_order(steps), airborne=self._airborne)

    def _nothing_to_fly(self, tokens: list[Token]) -> Reading:
        tags = {token.tag for token in tokens}
        if 'not' in tags:
            return Reading(Kind.NEGATED, self.language, forbidden=self._forbidden)
        return Reading(Kind.CANCEL if tags & {'correct', 'retract'} else Kind.OTHER, self.language)

    def _finish(self, steps: list[Step], tokens: list[Token]) -> Reading:
        check(steps)
        for step in steps:
            if part := missing_part(step):
                way = name_directions(step.directions, self.language)
                reply = say(f'grammar.ask_{part}', self.language, direction=way)
                return Reading(
                    Kind.QUESTION,
                    self.language,
                    reply=reply,
                    forbidden=self._forbidden,
                    asked=self._text,
                )
        repaired = any(token.guessed for token in tokens) or any(
            step.guessed or step.measure == 'number' for step in steps
        )
        actions = to_actions(steps, self._default_frame)
        return Reading(Kind.FLIGHT, self.language, actions, repaired, forbidden=self._forbidden)

    def _refuse(self, refusal: Refusal) -> Reading:
        reply = say(f'grammar.{refusal.reply}', self.language, **refusal.figures)
        return Reading(Kind.REFUSED, self.language, reply=reply, forbidden=self._forbidden)


def _fill_in(steps: list[Step], answer: list[Step]) -> None:
    """Complete the first unfinished step, if the answer gives what it lacks and no other order."""
    step = next((step for step in steps if missing_part(step)), None)
    if step is None or len(answer) != 1:
        raise Unreadable
    given = answer[0]
    part = missing_part(step)
    if given.kind not in ('', step.kind or 'goto') or (given.is_target and part != 'height'):
        raise Unreadable
    if given.directions and step.directions and given.directions != step.directions:
        raise Unreadable
    if not (given.directions if part == 'direction' else given.amount is not None):
        if not (part == 'direction' and step.amount is None and given.amount is not None):
            raise Unreadable
    if given.directions:
        step.kind, step.directions = 'goto', given.directions
    if given.has_amount:
        step.take_amount(given)
        step.guessed |= given.measure == 'number' and step.kind in TIMED


def _plainly_forbidden(tokens: list[Token]) -> frozenset[str]:
    """Find "don't land" in a sentence that cannot be read as a whole."""
    words = [token for token in tokens if token.tag not in PADDING | {'vehicle', 'toward'}]
    return frozenset(
        word.tag if word.tag in ACTIONS else 'goto'
        for before, word in zip(words, words[1:], strict=False)
        if before.tag == 'not' and word.tag in ACTIONS | {'move', 'motion', 'direction'}
    )
