"""The service for OpenAI-compatible servers: one deadline a call, and a second provider."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import aclosing
from dataclasses import replace

from voice_intent.llm.completion import Completion
from voice_intent.llm.provider import CONNECT_TIMEOUT_S, Provider, Request
from voice_intent.llm.service import Fault, JsonObject, LlmError, LlmService, Message, ToolRequest
from voice_intent.llm.settings import Settings

_log = logging.getLogger(__name__)


class OpenAiCompatibleService(LlmService):
    def __init__(self, settings: Settings) -> None:
        self.deadline_s = settings.limits.timeout_seconds
        self.providers = [Provider(endpoint, settings.limits) for endpoint in settings.endpoints]

    async def initialize(self) -> bool:
        for provider in self.providers:
            try:
                await asyncio.wait_for(provider.list_models(), CONNECT_TIMEOUT_S)
            except (LlmError, asyncio.TimeoutError) as error:
                _log.info('%s %s', provider.endpoint, str(error) or 'did not answer')
            else:
                return True
        return False

    async def shutdown(self) -> None:
        for provider in self.providers:
            await provider.close()

    async def chat(
        self, messages: Sequence[Message], session_id: str, turn_id: str
    ) -> tuple[str, float]:
        return await self._whole(Request(messages), session_id, turn_id)

    async def chat_json(
        self, messages: Sequence[Message], session_id: str, turn_id: str, schema: JsonObject
    ) -> tuple[str, float]:
        return await self._whole(Request(messages, schema=schema), session_id, turn_id)

    async def chat_stream(
        self, messages: Sequence[Message], session_id: str, turn_id: str
    ) -> AsyncGenerator[str, None]:
        async with aclosing(self.chat_stream_with_tools(messages, session_id, turn_id)) as pieces:
            async for piece in pieces:
                if not isinstance(piece, str):
                    raise LlmError('the LLM called a tool that it was not offered', Fault.EMPTY)
                yield piece

    async def chat_stream_with_tools(
        self,
        messages: Sequence[Message],
        session_id: str,
        turn_id: str,
        tools: Sequence[JsonObject] = (),
    ) -> AsyncGenerator[str | ToolRequest, None]:
        # The call is a task of its own, so that a slow reader does not use up its deadline.
        pieces: asyncio.Queue[str | None] = asyncio.Queue()
        request = Request(messages, show=pieces.put_nowait, tools=tools)
        call = asyncio.create_task(self._complete(request, session_id, turn_id))
        call.add_done_callback(lambda _: pieces.put_nowait(None))
        try:
            while (piece := await pieces.get()) is not None:
                yield piece
            if tool_request := call.result().tool_request:
                yield tool_request
        finally:
            await _end(call)

    async def _whole(self, request: Request, session_id: str, turn_id: str) -> tuple[str, float]:
        started = time.monotonic()
        completion = await self._complete(request, session_id, turn_id)
        if not completion.text:
            raise LlmError('the LLM called a tool that it was not offered', Fault.EMPTY)
        return completion.text, time.monotonic() - started

    async def _complete(self, request: Request, session_id: str, turn_id: str) -> Completion:
        deadline = time.monotonic() + self.deadline_s
        shown = False

        def show(piece: str) -> None:
            nonlocal shown
            shown = True
            if request.show:
                request.show(piece)

        watched = replace(request, show=show) if request.show else request
        failures = []
        for place, provider in enumerate(self.providers):
            # A provider that hangs must leave the next one its share of the time.
            share_s = (deadline - time.monotonic()) / (len(self.providers) - place)
            try:
                return await _within(provider, watched, share_s, deadline, lambda: shown)
            except LlmError as error:
                failures.append(LlmError(f'{provider.endpoint} {error}', error.fault))
                _log.info('session %r, turn %r: %s', session_id, turn_id, failures[-1])
                if shown or not error.model_down:
                    raise failures[-1] from None
        raise LlmError('; and '.join(map(str, failures)), failures[0].fault)


async def _within(
    provider: Provider, request: Request, share_s: float, deadline: float, began: Callable[[], bool]
) -> Completion:
    """Give a provider `share_s` to begin its reply, and until `deadline` to finish it."""
    call = asyncio.create_task(provider.complete(request, time.monotonic() + share_s))
    try:
        await asyncio.wait([call], timeout=share_s)
        if began():
            await asyncio.wait([call], timeout=deadline - time.monotonic())
        if call.done():
            return call.result()
    finally:
        await _end(call)
    late = LlmError(
        'took too long; raise MODEL_TIMEOUT_SECONDS if it is only slow', Fault.TIMED_OUT
    )
    if not began():
        provider.breaker.trip(late)
    raise late


async def _end(call: 'asyncio.Task[Completion]') -> None:
    """Cancel a call and wait for it, so that its connection is closed."""
    call.cancel()
    await asyncio.gather(call, return_exceptions=True)
