"""What `parse`, `hear` and `eval` show of one utterance."""

from dataclasses import dataclass
from typing import Any

from voice_intent.plan.schema import Plan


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
