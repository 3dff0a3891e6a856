"""Reads one chat completion, whether it comes as a stream or as a plain JSON body."""

from collections.abc import Callable
from typing import Any

import httpx
from httpx_sse import EventSource
from pydantic import BaseModel, ValidationError

from voice_intent.llm.cleaning import ThoughtFilter, without_thoughts
from voice_intent.llm.service import Fault, LlmError, ToolCall, ToolRequest

MAX_BODY_BYTES = 4_000_000
MAX_REPLY_CHARACTERS = 50_000


class ReportedError(Exception):
    """The server sent an error in place of a completion."""

    def __init__(self, body: str) -> None:
        super().__init__()
        self.body = body


class _Function(BaseModel):
    name: str | None = None
    arguments: str | None = None


class _ToolDelta(BaseModel):
    index: int | None = None
    id: str | None = None
    function: _Function | None = None


class _Delta(BaseModel):
    content: str | None = None
    refusal: str | None = None
    reasoning: str | None = None
    reasoning_content: str | None = None
    tool_calls: list[_ToolDelta] | None = None


class _Choice(BaseModel):
    delta: _Delta | None = None
    message: _Delta | None = None
    finish_reason: str | None = None


class _Chunk(BaseModel):
    choices: list[_Choice] | None = None
    error: Any = None


async def read_body(response: httpx.Response) -> str:
    """Return a body's text, as far as `MAX_BODY_BYTES`."""
    body = bytearray()
    async for part in response.aiter_bytes():
        body += part
        if len(body) > MAX_BODY_BYTES:
            break
    return body.decode('utf-8-sig', errors='replace')


class Completion:
    """One reply as it builds up. `show` is given each new piece that is not thinking."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show
        self._thoughts = ThoughtFilter()
        self._content = ''
        self._reasoning: dict[str, str] = {}
        self._calls: dict[int, ToolCall] = {}
        self._finish_reason: str | None = None
        self.began = False

    @property
    def text(self) -> str:
        return without_thoughts(self._content)

    @property
    def tool_request(self) -> ToolRequest | None:
        if not self._calls:
            return None
        calls = tuple(
            ToolCall(call.id or f'call_{index}', call.name, call.arguments or '{}')
            for index, call in sorted(self._calls.items())
        )
        listed = [
            {'id': c.id, 'type': 'function', 'function': {'name': c.name, 'arguments': c.arguments}}
            for c in calls
        ]
        # DeepSeek refuses the next round unless its reasoning comes back, and Kimi refuses ''.
        message = {'role': 'assistant', 'content': self.text or None, 'tool_calls': listed}
        return ToolRequest(calls, message | self._reasoning)

    async def read(self, response: httpx.Response) -> None:
        """Read to the end. A reply that is filtered, cut off or empty raises `LlmError`."""
        if 'text/event-stream' in response.headers.get('content-type', ''):
            await self._read_stream(response)
        else:
            if not self._take(await read_body(response)):
                raise _not_a_completion()
            self._finish_reason = self._finish_reason or 'stop'

        if self._finish_reason == 'content_filter':
            raise LlmError('declined to answer', Fault.FILTERED)
        if self._finish_reason == 'length':
            raise LlmError('ran out of tokens; raise MODEL_MAX_TOKENS', Fault.CUT_OFF)
        if self._finish_reason in {None, 'error', 'abort', 'insufficient_system_resource'}:
            raise LlmError('broke off its reply', Fault.CUT_OFF)
        if not self.text and not self._calls:
            raise LlmError('gave an empty reply, or only its thinking', Fault.EMPTY)
        self._pass_on(self._thoughts.flush())

    async def _read_stream(self, response: httpx.Response) -> None:
        async for event in EventSource(response).aiter_sse():
            if event.data.strip() == '[DONE]':
                self._finish_reason = self._finish_reason or 'stop'
                return
            if event.data.strip() and event.event != 'ping':
                self._take(event.data)

    def _take(self, text: str) -> bool:
        """Add a chunk, or a whole body. Return whether it held a choice."""
        try:
            chunk = _Chunk.model_validate_json(text)
        except ValidationError:
            raise _not_a_completion() from None
        if chunk.error:
            raise ReportedError(text)
        if not chunk.choices:
            return False
        choice = chunk.choices[0]
        delta = choice.delta or choice.message or _Delta()
        if delta.refusal:
            raise LlmError('declined to answer', Fault.FILTERED)
        self._finish_reason = self._finish_reason or choice.finish_reason or None
        for field in ('reasoning', 'reasoning_content'):
            if thought := getattr(delta, field):
                self._reasoning[field] = self._reasoning.get(field, '') + thought
        for place, call in enumerate(delta.tool_calls or ()):
            self._merge(place if call.index is None else call.index, call)
        self._content += delta.content or ''
        if len(self._content) > MAX_REPLY_CHARACTERS:
            raise LlmError(f'wrote over {MAX_REPLY_CHARACTERS:,} characters', Fault.CUT_OFF)
        self._pass_on(self._thoughts.feed(delta.content or ''))
        return True

    def _merge(self, index: int, delta: _ToolDelta) -> None:
        """Keep the first id and name: later deltas repeat them, or send '' and null."""
        known = self._calls.get(index, ToolCall('', '', ''))
        function = delta.function or _Function()
        merged = ToolCall(
            known.id or delta.id or '',
            known.name or function.name or '',
            known.arguments + (function.arguments or ''),
        )
        if merged != known:
            self._calls[index] = merged

    def _pass_on(self, piece: str) -> None:
        if piece := piece if self.began else piece.lstrip():
            self.began = True
            self._show(piece)


def _not_a_completion() -> LlmError:
    return LlmError('sent no chat completion; is it an OpenAI-compatible API?', Fault.MISCONFIGURED)
