"""Asks a model which dialog an utterance wants, when no phrase has said."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from voice_intent.dialog.model import ModelCall
from voice_intent.llm.service import LlmError, LlmService

Intent = Literal['guide', 'quiz', 'triage', 'chat', 'unclear']

MIN_CONFIDENCE = 0.7

_TASK = """Classify what a drone operator wants. They speak Mandarin or English.
- guide: to be talked through a checklist or procedure, such as pre-flight, post-flight, a lost \
link or a compass calibration.
- quiz: to be examined on what a remote pilot should know.
- triage: help with a fault, an error message or odd behaviour of their aircraft.
- chat: anything else, such as a greeting or a general question.
- unclear: you cannot tell.
Give one short reason, then the intent, then your confidence from 0 to 1."""


class Classification(BaseModel):
    model_config = ConfigDict(extra='forbid', strict=True)

    reason: str
    intent: Intent
    confidence: float = Field(ge=0, le=1)


async def classify(service: LlmService, text: str, *, session_id: str, trace_id: str) -> Intent:
    """Return `unclear`, never a guess, for an unknown value, low confidence or a failed call."""
    call = ModelCall(service, session_id, trace_id)
    try:
        found = await call.fill(Classification, _TASK, {'utterance': text})
    except LlmError:
        return 'unclear'
    return found.intent if found and found.confidence >= MIN_CONFIDENCE else 'unclear'
