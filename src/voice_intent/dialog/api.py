"""The guide API over HTTP."""

import socket
from collections.abc import Awaitable, Callable
from typing import Annotated

import uvicorn
from fastapi import APIRouter, FastAPI, HTTPException, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from voice_intent.dialog.guide_sessions import GuideConflictError, GuideResponse, GuideSessions
from voice_intent.dialog.store import StoreError
from voice_intent.dialog.turn import MAX_SESSION_ID_CHARACTERS, MAX_TEXT_CHARACTERS
from voice_intent.errors import InputError, UserError

HOST = '127.0.0.1'
MAX_BODY_BYTES = 16 * 1024
_LOOPBACK_NAMES = {HOST, 'localhost'}
_SHUTDOWN_WAIT_S = 1

_Name = Annotated[str, StringConstraints(min_length=1, max_length=MAX_SESSION_ID_CHARACTERS)]


class GuideRequest(BaseModel):
    model_config = ConfigDict(extra='forbid', strict=True, str_strip_whitespace=True)

    session_id: _Name
    message: Annotated[str, StringConstraints(min_length=1, max_length=MAX_TEXT_CHARACTERS)]
    guide: _Name | None = None


def guide_router(sessions: GuideSessions) -> APIRouter:
    """Return the routes. The app that mounts them decides who may call them."""
    router = APIRouter(prefix='/api/v1')
    content = {'application/json': {'schema': GuideRequest.model_json_schema()}}

    @router.post('/guide', openapi_extra={'requestBody': {'required': True, 'content': content}})
    async def guide(request: Request) -> GuideResponse:
        try:
            asked = GuideRequest.model_validate_json(await _json_body(request))
            return await sessions.respond(asked.session_id, asked.message, asked.guide)
        except ValidationError as error:
            raise HTTPException(
                422, str(InputError.from_validation('bad request', error))
            ) from None
        except InputError as error:
            raise HTTPException(404, str(error)) from None
        except GuideConflictError as error:
            raise HTTPException(409, str(error)) from None
        except StoreError as error:
            raise HTTPException(503, str(error)) from None

    return router


async def _json_body(request: Request) -> bytes:
    # A page of another site cannot send this type without asking first, and is never allowed.
    if request.headers.get('content-type', '').split(';')[0].strip().lower() != 'application/json':
        raise HTTPException(415, 'Content-Type must be application/json')
    body = b''
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BODY_BYTES:
            raise HTTPException(413, f'the body is over {MAX_BODY_BYTES} bytes')
    return body


def loopback_app(sessions: GuideSessions) -> FastAPI:
    """Return an app for programs on this machine, which a web page cannot use."""
    # FastAPI's documentation pages would load their scripts from the internet.
    app = FastAPI(title='voice_intent', docs_url=None, redoc_url=None)
    app.include_router(guide_router(sessions))

    @app.middleware('http')
    async def refuse_web_pages(
        request: Request, handle: Callable[[Request], Awaitable[Response]]
    ) -> Response:
        # A page reaches loopback under its own site's name by rebinding that name.
        host = request.headers.get('host', '').lower()
        if host.partition(':')[0] not in _LOOPBACK_NAMES:
            return JSONResponse({'detail': f'Host must be {HOST} or localhost'}, 403)
        if 'origin' in request.headers:
            return JSONResponse({'detail': 'web pages may not use this API; send no Origin'}, 403)
        return await handle(request)

    return app


class LoopbackServer(uvicorn.Server):
    """Binds at once, so that a port in use is a one-line error. Port 0 takes any free one."""

    def __init__(self, sessions: GuideSessions, port: int) -> None:
        super().__init__(
            uvicorn.Config(
                loopback_app(sessions),
                log_level='warning',
                lifespan='off',
                ws='none',
                timeout_graceful_shutdown=_SHUTDOWN_WAIT_S,
            )
        )
        try:
            self._socket = socket.create_server((HOST, port))
        except OSError as error:
            raise UserError(f'cannot listen on {HOST}:{port}: {error.strerror}') from None
        self.url = f'http://{HOST}:{self._socket.getsockname()[1]}/api/v1/guide'

    async def serve_until_told(self) -> None:
        """Serve until `should_exit` is set, or in the main thread until a signal."""
        await self.serve([self._socket])
