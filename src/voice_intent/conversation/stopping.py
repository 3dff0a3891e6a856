"""Reports a stop only once the bridge has said what it did with it."""

import asyncio
import time

from voice_intent.conversation.messages import Reply, Urgency, Utterance
from voice_intent.conversation.ports import STALE_AFTER_S, Vehicle
from voice_intent.conversation.wording import join, word_reason
from voice_intent.language.replies import say

_ACKNOWLEDGE_WITHIN_S = 3.0
_POLL_S = 0.02


async def report_stop(
    vehicle: Vehicle, utterance: Utterance, language: str, *, ends_a_plan: bool
) -> Reply:
    deadline_s = time.monotonic() + _ACKNOWLEDGE_WITHIN_S
    while (state := vehicle.state()) is None or state.last_stop_trace_id != utterance.trace_id:
        if time.monotonic() > deadline_s:
            state = None
            break
        await asyncio.sleep(_POLL_S)
    if state is None or not state.connected or state.age_s > STALE_AFTER_S:
        text = say('conversation.stop_unanswered', language)
        return Reply('stop', text, language, utterance, Urgency.WARNING)
    reason = word_reason(state.last_stop_reason, language)
    if state.last_stop_declined:
        text = join([say('conversation.stop_declined', language), reason], language)
        return Reply('stop', text, language, utterance, Urgency.WARNING)
    # The plan's own outcome already says that it has stopped.
    taken = '' if ends_a_plan else say('conversation.outcome_stopped', language)
    return Reply('stop', join([taken, reason], language), language, utterance)
