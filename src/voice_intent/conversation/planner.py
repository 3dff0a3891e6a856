"""One turn with the model: its chat is passed on, and its plan only if the words support it."""

from dataclasses import dataclass

from voice_intent.plan.schema import Action


@dataclass(frozen=True)
class ChatSentence:
    text: str


@dataclass(frozen=True)
class ModelPlan:
    """A valid plan that is grounded in the operator's words. It still needs confirming."""

    actions: tuple[Action, ...]


@dataclass(frozen=True)
class NoAnswer:
    # What to say, in the operator's language.
    reply: str
    # One English line for the log.
    detail: str
    model_down: bool = False
