"""Says what nobody asked about: warnings, and the end of plans that others sent."""

from collections.abc import Callable

from voice_intent.conversation.dispatcher import urgency_of
from voice_intent.conversation.messages import Reply, Urgency
from voice_intent.conversation.ports import Audience, VehicleState
from voice_intent.conversation.wording import join, word_ending, word_reason


class Announcer:
    def __init__(self, audience: Audience, is_ours: Callable[[str], bool]) -> None:
        self._audience = audience
        self._is_ours = is_ours
        self._previous: VehicleState | None = None

    def observe(self, state: VehicleState, language: str) -> None:
        previous, self._previous = self._previous, state
        ending = state.last_ending
        is_new = previous and ending != previous.last_ending
        if ending and is_new and not self._is_ours(ending.plan_id):
            self._audience.reply(
                Reply(
                    'outcome',
                    word_ending(ending, language),
                    language,
                    urgency=urgency_of(ending),
                    outcome=ending.outcome,
                    reason_code=ending.reason.code if ending.reason else '',
                )
            )
        # A client that has just come, or come back, has heard none of them.
        heard = set()
        if previous and state.client_ids <= previous.client_ids:
            heard = {warning.code for warning in previous.warnings}
        for warning in state.warnings:
            if warning.code not in heard:
                text = join([word_reason(warning, language)], language)
                self._audience.reply(
                    Reply(
                        'warning', text, language, urgency=Urgency.WARNING, reason_code=warning.code
                    )
                )
