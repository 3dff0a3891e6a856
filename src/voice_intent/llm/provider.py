"""One OpenAI-compatible server: its requests, its retries and its breaker."""

import asyncio
import ipaddress
import json
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import httpx

from voice_intent.llm.breaker import Breaker
from voice_intent.llm.completion import Completion, ReportedError, read_body
from voice_intent.llm.refusals import explain, retry_after_s
from voice_intent.llm.schemas import trimmed
from voice_intent.llm.service import Fault, JsonObject, LlmError, Message
from voice_intent.llm.settings import Endpoint, Limits

MAX_RETRIES = 2
FIRST_BACKOFF_S = 0.25
CONNECT_TIMEOUT_S = 4.0
# For a server that lists no models. Those serve one, whatever it is called.
UNNAMED_MODEL = 'default'

_WORTH_RETRYING = {Fault.UNREACHABLE, Fault.BUSY, Fault.EMPTY}
_JSON = {'Content-Type': 'application/json'}
_ESSENTIAL_FIELDS = {'model', 'messages', 'stream', 'tools'}


@dataclass(frozen=True)
class Request:
    messages: Sequence[Message]
    # Given each piece of a streamed reply. With None, the reply is asked for whole.
    show: Callable[[str], None] | None = None
    schema: JsonObject | None = None
    tools: Sequence[JsonObject] = ()


class _AttemptError(Exception):
    def __init__(self, cause: LlmError, *, retry: bool, wait_s: float | None = None) -> None:
        super().__init__()
        self.cause, self.retry, self.wait_s = cause, retry, wait_s


class Provider:
    """Its errors lack a subject ("is limiting requests"): the caller puts the endpoint first."""

    def __init__(self, endpoint: Endpoint, limits: Limits) -> None:
        self.endpoint = endpoint
        self.breaker = Breaker()
        self._limits = limits
        self._model = endpoint.model
        self._refused_fields: set[str] = set()
        self._client: httpx.AsyncClient | None = None

    async def close(self) -> None:
        client, self._client = self._client, None
        if client:
            await client.aclose()

    async def list_models(self) -> list[str]:
        """Return the server's models: none if it has no list. Raise if it cannot be used."""
        try:
            async with self._http().stream('GET', self._url('models')) as response:
                body = await read_body(response)
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise _unreachable(error) from None
        except httpx.HTTPError:
            return []
        if response.status_code in {401, 502, 503}:
            raise explain(self.endpoint, response.status_code, body)
        try:
            return [str(model['id']) for model in json.loads(body)['data']]
        except (ValueError, TypeError, KeyError):
            return []

    async def complete(self, request: Request, retry_until: float) -> Completion:
        """Get a reply, trying again while a wait ends before `retry_until` (monotonic)."""
        self.breaker.check()
        retries = 0
        while True:
            completion = Completion(request.show or (lambda piece: None))
            try:
                await self._attempt(request, completion)
            except _AttemptError as failed:
                wait_s = FIRST_BACKOFF_S * 2**retries if failed.wait_s is None else failed.wait_s
                in_time = retries < MAX_RETRIES and time.monotonic() + wait_s < retry_until
                # What has been shown cannot be taken back.
                if not (failed.retry and in_time) or (request.show and completion.began):
                    if failed.cause.fault in {Fault.UNREACHABLE, Fault.BUSY}:
                        self.breaker.trip(failed.cause, failed.wait_s)
                    raise failed.cause from None
                retries += 1
                await asyncio.sleep(wait_s)
            else:
                self.breaker.reset()
                return completion

    async def _attempt(self, request: Request, completion: Completion) -> None:
        wait_s = None
        try:
            if self._model is None:
                listed = await self.list_models()
                self._model = next((name for name in listed if 'embed' not in name), UNNAMED_MODEL)
            # Each pass ends the attempt or drops a field, of which there are few.
            while True:
                body = self._body(request)
                url = self._url('chat/completions')
                # Text from a badly encoded argument cannot be sent as it is.
                data = json.dumps(body, ensure_ascii=False).encode(errors='replace')
                async with self._http().stream(
                    'POST', url, content=data, headers=_JSON
                ) as response:
                    if response.is_success:
                        return await completion.read(response)
                    complaint = await read_body(response)
                wait_s = retry_after_s(response)
                cause = explain(self.endpoint, response.status_code, complaint)
                if not self._drop_refused_field(body, response.status_code, cause, complaint):
                    raise cause
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise _AttemptError(_unreachable(error), retry=False) from None
        except httpx.HTTPError as error:
            if completion.began:
                broken = LlmError('broke off its reply', Fault.CUT_OFF)
                raise _AttemptError(broken, retry=True) from None
            raise _AttemptError(_unreachable(error), retry=True) from None
        except ReportedError as reported:
            cause = explain(self.endpoint, 200, reported.body)
        except LlmError as error:
            cause = error
        raise _AttemptError(cause, retry=cause.fault in _WORTH_RETRYING, wait_s=wait_s)

    def _body(self, request: Request) -> dict[str, Any]:
        preset = self.endpoint.preset
        body: dict[str, Any] = {
            'model': self._model,
            'messages': [dict(message) for message in request.messages],
            'stream': request.show is not None,
            preset.max_tokens_field: self._limits.max_tokens,
            **preset.extra,
        }
        if preset.takes_temperature:
            body['temperature'] = self._limits.temperature
        if request.tools:
            body['tools'] = list(request.tools)
        if request.schema is not None:
            body['response_format'] = {'type': preset.structured}
            if preset.structured == 'json_schema':
                # Not strict: that would make every optional key required.
                schema = trimmed(request.schema)
                body['response_format']['json_schema'] = {'name': 'reply', 'schema': schema}
            elif not any('json' in str(m.get('content')).lower() for m in request.messages):
                # DashScope and DeepSeek refuse JSON mode unless a message has the word.
                body['messages'].insert(0, {'role': 'system', 'content': 'Answer in JSON.'})
        return {name: value for name, value in body.items() if name not in self._refused_fields}

    def _drop_refused_field(
        self, body: JsonObject, status: int, cause: LlmError, complaint: str
    ) -> bool:
        """Stop sending an optional field that this model does not take. Return whether one was."""
        if status not in {400, 422} or cause.fault is not Fault.MISCONFIGURED:
            return False
        optional = body.keys() - _ESSENTIAL_FIELDS
        # Servers word a refused schema in many ways, so it goes when no field is named.
        refused = {name for name in optional if name in complaint} or optional & {'response_format'}
        self._refused_fields |= refused
        return bool(refused)

    def _url(self, path: str) -> httpx.URL:
        base = self.endpoint.base
        return base.copy_with(path=f'{base.path.rstrip("/")}/{path}')

    def _http(self) -> httpx.AsyncClient:
        if self._client is None:
            key = self.endpoint.key
            try:
                self._client = httpx.AsyncClient(
                    headers={'Authorization': f'Bearer {key.get_secret_value()}'} if key else {},
                    # The caller's deadline bounds the rest: keep-alives defeat a read time-out.
                    timeout=httpx.Timeout(None, connect=CONNECT_TIMEOUT_S),
                    # A proxy cannot reach this machine's own server.
                    trust_env=not is_loopback(self.endpoint.base.host),
                )
            except (ImportError, ValueError, OSError) as error:
                raise LlmError(
                    f'cannot be called with these proxy or certificate settings: {error}',
                    Fault.MISCONFIGURED,
                ) from None
        return self._client


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == 'localhost'


def _unreachable(error: httpx.HTTPError) -> LlmError:
    why = str(error) or type(error).__name__
    return LlmError(f'cannot be reached ({why}); check the server and the network')
