"""The one way out of a conversation, which remembers what was last said."""

from voice_intent.conversation.messages import Reply, Urgency, Utterance
from voice_intent.conversation.ports import Audience
from voice_intent.language.replies import say

_LOGGED_CHARACTERS = 1000


class Responder:
    def __init__(self, audience: Audience) -> None:
        self._audience = audience
        self.emit = audience.emit
        self.publish_plan = audience.publish_plan
        self.last_said = ''

    def reply(self, reply: Reply) -> None:
        self.last_said = reply.text or self.last_said
        self._audience.reply(reply)

    def refuse(self, utterance: Utterance, key: str, language: str) -> None:
        self.reply(Reply('refusal', say(f'conversation.{key}', language), language, utterance))

    def warn(self, utterance: Utterance, key: str, language: str) -> None:
        text = say(f'conversation.{key}', language)
        self.reply(Reply('warning', text, language, utterance, Urgency.WARNING))

    def ask(self, utterance: Utterance, text: str, language: str) -> None:
        self.reply(Reply('question', text, language, utterance, awaits_answer=True))

    def end_turn(self, utterance: Utterance) -> None:
        """Tell a waiting client that nothing more is coming."""
        self.reply(Reply('silence', '', '', utterance))

    def log_route(self, utterance: Utterance, route: str) -> None:
        self.emit(
            'routed',
            utterance.trace_id,
            route=route,
            text=utterance.text[:_LOGGED_CHARACTERS],
            client_id=utterance.client_id,
        )
