"""Turns one utterance, taken alone, into the reading that `parse`, `hear` and `eval` show."""

import asyncio
import uuid
from dataclasses import dataclass
from typing import Any

from voice_intent.assistant.assistant import Assistant, Senses
from voice_intent.assistant.tools import Asking
from voice_intent.cli.output import note
from voice_intent.conversation.interpreter import Interpreter
from voice_intent.conversation.planner import ChatSentence, NoAnswer
from voice_intent.conversation.proposal import SURE_CONFIDENCE, Proposal
from voice_intent.conversation.settings import IntentSettings
from voice_intent.conversation.situation import Situation
from voice_intent.conversation.wording import join, plain_answer
from voice_intent.flight.settings import FlightSettings
from voice_intent.language.readback import read_back, summarise
from voice_intent.language.reading import Kind, Reading
from voice_intent.language.replies import say
from voice_intent.llm.factory import read_environment, service_from_environment
from voice_intent.plan.schema import Plan, make_plan


@dataclass(frozen=True)
class Understood:
    text: str
    # One of the grammar's kinds, `chat` from a model, or `unanswered` if the model gave nothing.
    kind: str
    reply: str
    plan: Plan | None = None
    confirm: bool = False
    # Set when the model was needed and could not be reached.
    model_down: bool = False

    def to_dict(self) -> dict[str, Any]:
        return {
            'text': self.text,
            'kind': self.kind,
            'intent': self.plan.to_dict() if self.plan else None,
            'confirm': self.confirm,
            'reply': self.reply,
        }

    def to_text(self) -> str:
        return f'{self.kind}: {self.reply}' + (f'\n{self.plan.to_json()}' if self.plan else '')


class Readings:
    """Use as a context manager, which closes the model's connections."""

    def __init__(self, settings: IntentSettings | None = None, *, use_model: bool = True) -> None:
        self._settings = settings or IntentSettings()
        self._service = service_from_environment() if use_model else None
        environment = read_environment() if use_model else {}
        self._assistant = Assistant(self._settings.assistant, environment, Senses())
        # A file of sentences is not sent to a weather service that the user never chose.
        self._asks_weather = 'WEATHER_API_BASE' in environment
        self._interpreter = Interpreter(
            self._settings, self._service, self._assistant if use_model else None
        )
        self.reader = self._interpreter.reader
        self._loop = asyncio.new_event_loop()

    def __enter__(self) -> 'Readings':
        return self

    def __exit__(self, *_: object) -> None:
        if self._service:
            self._loop.run_until_complete(self._service.shutdown())
        self._loop.run_until_complete(self._assistant.close())
        self._loop.run_until_complete(self._loop.shutdown_asyncgens())
        self._loop.close()

    def read(
        self, text: str, *, airborne: bool, repaired: bool = False, confidence: float = 1.0
    ) -> Understood:
        """Understand text. `repaired` and `confidence` are the recogniser's, if there was one."""
        return self.read_in(
            Situation(airborne), text, unsure=repaired or confidence < SURE_CONFIDENCE
        )

    def read_in(self, situation: Situation, text: str, *, unsure: bool = False) -> Understood:
        reading = self.reader.read(text, **situation.for_reader())
        question = self._interpreter.plain_question(text, reading)
        if question and (question.topic != 'weather' or self._asks_weather):
            answering = self._assistant.answer(question, Asking(text, reading.language))
            return Understood(text, 'chat', self._loop.run_until_complete(answering))
        if text.strip() and self._interpreter.wants_model(reading):
            answer = self._loop.run_until_complete(self._ask_model(text, reading, situation))
            if isinstance(answer, Understood):
                return answer
            reading = answer
        language = reading.language
        if reading.kind in (Kind.TAKE_CONTROL, Kind.DISARM):
            reply = say(f'conversation.request_{reading.kind.value}', language)
            confirm = reading.kind is Kind.TAKE_CONTROL or reading.repaired or unsure
            return Understood(text, reading.kind.value, reply, confirm=confirm)
        if reading.kind is not Kind.FLIGHT:
            return Understood(text, reading.kind.value, plain_answer(reading, None))
        doubtful = reading.repaired or unsure
        # With no bridge to ask, whatever starts on the ground is taken to arm.
        arms = not situation.airborne or any(action.type == 'takeoff' for action in reading.actions)
        confirm = Proposal(language, reading.actions, doubtful=doubtful).needs_confirming(
            self._settings, arms=arms, longest_leg_m=0.0
        )
        height_m = FlightSettings.model_fields['takeoff_height_m'].default
        sentences = [
            read_back(reading.actions, language, takeoff_height_m=height_m),
            say('conversation.ask_confirm', language) if confirm else '',
        ]
        plan = make_plan(reading.actions, summarise(reading.actions, None))
        return Understood(text, 'flight', join(sentences, language), plan, confirm)

    async def _ask_model(
        self, text: str, reading: Reading, situation: Situation
    ) -> Reading | Understood:
        # A session of its own keeps earlier texts out of the model's history.
        alone = uuid.uuid4().hex
        answers = [
            answer
            async for answer in self._interpreter.consult(
                text, reading, situation, session_id=alone, trace_id=alone
            )
        ]
        for answer in answers:
            if isinstance(answer, Reading):
                return answer
            if isinstance(answer, NoAnswer):
                note(f'voice-intent: {answer.detail}')
                return Understood(text, 'unanswered', answer.reply, model_down=answer.model_down)
        sentences = (answer.text for answer in answers if isinstance(answer, ChatSentence))
        return Understood(text, 'chat', join(sentences, reading.language))
