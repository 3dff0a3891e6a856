"""Tokens to a `Reading`: a command, an answer or a correction."""

from dataclasses import replace
from itertools import pairwise
from operator import attrgetter

from voice_intent.language.actions import check, missing_part, to_actions
from voice_intent.language.clauses import Clauses
from voice_intent.language.ordering import in_order, merged
from voice_intent.language.readback import name_directions
from voice_intent.language.reading import Kind, Language, Reading
from voice_intent.language.replies import say
from voice_intent.language.revisions import denies, forbidden_types, revise
from voice_intent.language.steps import RefusalError, Step, UnreadableError
from voice_intent.language.talk import command_words, is_order, talk_kind
from voice_intent.language.tokens import ACTIONS, LINKS, PADDING, Token
from voice_intent.plan.schema import Action

_IS_GUESSED = attrgetter('guessed')


class Turn:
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
        except UnreadableError:
            return Reading(Kind.OTHER, self.language, forbidden=_plainly_forbidden(tokens))
        except RefusalError as refusal:
            return self._refuse(refusal)

    def read_stop(self, tokens: list[Token], stop: int) -> Reading:
        """Read the words after a stop as a new plan, less any that name what to stop."""
        rest = tokens[stop + 1 :]
        if tokens[stop].value == 'object':
            end = next((i for i, token in enumerate(rest) if token.tag in LINKS), len(rest))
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
        except UnreadableError:
            return Reading(Kind.OTHER, self.language)
        except RefusalError as refusal:
            return self._refuse(refusal)

    def read_correction(self, pending: list[Step], tokens: list[Token]) -> Reading:
        try:
            reading = self._finish(_corrected(pending, self._clauses(tokens).steps), tokens)
        except UnreadableError:
            return Reading(Kind.OTHER, self.language)
        except RefusalError as refusal:
            return self._refuse(refusal)
        if reading.kind is not Kind.FLIGHT:
            return Reading(Kind.OTHER, self.language)
        return replace(reading, repaired=True)

    def _clauses(self, tokens: list[Token]) -> Clauses:
        if not is_order(tokens):
            raise UnreadableError
        return Clauses(command_words(tokens))

    def _steps(self, tokens: list[Token]) -> list[Step]:
        clauses = self._clauses(tokens)
        self._forbidden = forbidden_types(clauses.steps)
        if clauses.link in ('correct', 'retract'):
            return []
        if clauses.link in ('and', 'but', 'then') and clauses.steps:
            raise RefusalError('unfinished')
        steps = revise(clauses.steps)
        if steps and steps[-1].kind == 'stop' and not steps[-1].has_amount:
            steps.pop()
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
        doubts = [step.guessed or step.measure == 'number' for step in steps]
        repaired = any(doubts) or any(map(_IS_GUESSED, tokens))
        actions = to_actions(steps, self._default_frame)
        return Reading(Kind.FLIGHT, self.language, actions, repaired, forbidden=self._forbidden)

    def _refuse(self, refusal: RefusalError) -> Reading:
        reply = say(f'grammar.{refusal.reply}', self.language, **refusal.figures)
        return Reading(Kind.REFUSED, self.language, reply=reply, forbidden=self._forbidden)


def _fill_in(steps: list[Step], answer: list[Step]) -> None:
    """Complete the first unfinished step, if the answer gives what it lacks."""
    step = next((step for step in steps if missing_part(step)), None)
    if step is None or not answer or (len(answer) > 1 and step is not steps[-1]):
        raise UnreadableError
    given, *further = answer
    part = missing_part(step)
    is_other_order = (
        given.kind not in ('', step.kind or 'goto')
        or (given.is_target and part != 'height')
        or (given.directions and step.directions and given.directions != step.directions)
    )
    # A recogniser's "90 90 90" is no answer, but after 三四米 the question is asked again.
    has_figure = given.measure in ('length', 'time') or given.amount is not None
    if is_other_order or not (has_figure or (given.directions and part == 'direction')):
        raise UnreadableError
    if given.directions:
        step.kind, step.directions = 'goto', given.directions
    if has_figure:
        step.amend_amount(given)
    steps += in_order(further)


def _corrected(pending: list[Step], said: list[Step]) -> list[Step]:
    """Apply one changed step or amount, with or without what it replaces ("three, not five")."""
    denied = [step for step in said if step.negated]
    if len(said) - len(denied) != 1 or len(denied) > 1:
        raise UnreadableError
    new = next(step for step in said if not step.negated)
    is_whole = bool(new.kind) and not missing_part(new)
    if new.order or new.link in ('and', 'then'):
        raise UnreadableError
    if is_whole and not denied and new.link != 'correct':
        raise UnreadableError
    new.link = 'correct'
    try:
        if denied and any(denies(denied[0], step) for step in pending):
            return revise([*denied, new], pending)
        return revise([new], pending)
    except RefusalError:
        # A whole command that changes no single step is a new plan.
        if is_whole:
            raise UnreadableError from None
        raise


def _plainly_forbidden(tokens: list[Token]) -> frozenset[str]:
    """Find "don't land" in a sentence that cannot be read as a whole."""
    words = [token for token in tokens if token.tag not in PADDING | {'vehicle', 'toward'}]
    return frozenset(
        word.tag if word.tag in ACTIONS else 'goto'
        for before, word in pairwise(words)
        if before.tag == 'not' and word.tag in ACTIONS | {'move', 'motion', 'direction'}
    )
