"""The question that each client has been asked, until it is answered or silence says no."""

from collections.abc import Callable
from dataclasses import dataclass

from voice_intent.conversation.messages import Utterance
from voice_intent.conversation.ports import Clearance, Order
from voice_intent.conversation.proposal import Proposal
from voice_intent.flight.orders import Token
from voice_intent.language.reading import Reading

# However long the talking goes on, a question does not stay open for longer.
_LONGEST_OPEN_S = 60.0


@dataclass(frozen=True)
class Offer:
    """A plan that the bridge would fly, from the words that asked for it."""

    utterance: Utterance
    proposal: Proposal
    order: Order
    clearance: Clearance
    # The bridge's token at the read-back.
    token: Token


@dataclass(frozen=True)
class MissingPart:
    """A command that lacks something, such as its distance."""

    utterance: Utterance
    reading: Reading
    token: Token | None


Question = Offer | MissingPart


@dataclass
class _Entry:
    question: Question
    asked_s: float
    silent_since_s: float


class OpenQuestions:
    def __init__(self, timeout_s: float, clock_s: Callable[[], float]) -> None:
        self._timeout_s = timeout_s
        self._clock_s = clock_s
        self._by_client: dict[str, _Entry] = {}

    def ask(self, question: Question) -> None:
        now_s = self._clock_s()
        self._by_client[question.utterance.client_id] = _Entry(question, now_s, now_s)

    def get(self, client_id: str) -> Question | None:
        entry = self._by_client.get(client_id)
        return entry.question if entry else None

    def take(self, wanted: Callable[[Question], bool]) -> list[Question]:
        """Close the questions that `wanted` picks, and return them."""
        clients = [client for client, entry in self._by_client.items() if wanted(entry.question)]
        return [self._by_client.pop(client).question for client in clients]

    def note_talking(self, client_id: str) -> None:
        if entry := self._by_client.get(client_id):
            entry.silent_since_s = self._clock_s()

    def has_expired(self, question: Question) -> bool:
        entry, now_s = self._by_client[question.utterance.client_id], self._clock_s()
        return (
            now_s - entry.silent_since_s > self._timeout_s
            or now_s - entry.asked_s > _LONGEST_OPEN_S
        )
