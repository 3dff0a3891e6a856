"""Decides between the grammar and the model for one utterance, taken alone."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace
from pathlib import Path

from voice_intent.conversation.planner import ChatSentence, ModelPlan, ModelPlanner, NoAnswer
from voice_intent.conversation.proposal import only_makes_safe
from voice_intent.conversation.settings import IntentSettings
from voice_intent.conversation.situation import Situation
from voice_intent.language.reader import Reader
from voice_intent.language.reading import Kind, Reading
from voice_intent.llm.service import LlmService
from voice_intent.plan.context import Px4Context


class Interpreter:
    def __init__(self, settings: IntentSettings, service: LlmService | None) -> None:
        self.reader = Reader(Path(settings.phrases_file) if settings.phrases_file else None)
        self.service = service
        self._llm_first = settings.llm_first
        self._planner = ModelPlanner(service) if service else None

    def wants_model(self, reading: Reading) -> bool:
        if self.service is None:
            return False
        if reading.kind is Kind.FLIGHT:
            return self._llm_first and not only_makes_safe(reading.actions)
        return reading.kind is Kind.OTHER

    async def consult(
        self,
        text: str,
        reading: Reading,
        situation: Situation,
        *,
        session_id: str,
        trace_id: str,
    ) -> AsyncGenerator[ChatSentence | NoAnswer | Reading, None]:
        """Ask the model about text that the grammar read as `reading`.

        Its plan comes as a reading that is marked repaired, since both must be confirmed.
        """
        assert self._planner
        answers = self._planner.ask(
            text,
            language=reading.language,
            context=situation.context or Px4Context(),
            airborne=situation.airborne,
            session_id=session_id,
            trace_id=trace_id,
        )
        async with aclosing(answers):
            async for answer in answers:
                if isinstance(answer, ModelPlan):
                    yield replace(reading, kind=Kind.FLIGHT, actions=answer.actions, repaired=True)
                elif isinstance(answer, NoAnswer) and reading.kind is Kind.FLIGHT:
                    yield reading
                else:
                    yield answer
