"""Puts the app together."""

from base64 import b64encode
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from hashlib import sha256
from mimetypes import add_type
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request, Response, WebSocket
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from fruitfly import limits
from fruitfly.connectome.cells import LAYERS
from fruitfly.errors import Conflict, FruitFlyError, NotSaved, describe_invalid, explain
from fruitfly.lab.activation.records import READY_MADE
from fruitfly.lab.report import templates
from fruitfly.server import messages
from fruitfly.server.guard import Guard
from fruitfly.server.routes import brain, cell_experiments, game, history, lab, learning
from fruitfly.server.services import Services, Shared
from fruitfly.server.session import Start
from fruitfly.storage import resource_folder
from fruitfly.tasks.registry import all_tasks
from fruitfly.version import __version__

_IMPORT_MAP = '{"imports": {"three": "/static/vendor/three/three.module.js"}}'
_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; "
    f"script-src 'self' 'sha256-{b64encode(sha256(_IMPORT_MAP.encode()).digest()).decode()}'"
)


def _constants() -> dict[str, Any]:
    """What the page knows before it asks anything."""
    numbers = {name: value for name, value in (vars(limits) | vars(messages)).items() if name.isupper()}
    return {"layers": LAYERS, "limits": numbers, "readyMade": {name: dict(each) for name, each in READY_MADE.items()}}


def create_app(start: Start, host: str = limits.DEFAULT_HOST, token: str | None = None) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.services = Services(start)
        yield
        with suppress(NotSaved):  # `serve` tries again, and tells the user
            app.state.services.close()

    # FastAPI's documentation pages load scripts from the internet, so only the schema is served.
    app = FastAPI(title="FruitFly", version=__version__, lifespan=lifespan, docs_url=None, redoc_url=None)
    app.add_middleware(Guard, host=host, token=token)
    for routes in (game, brain, learning, lab, cell_experiments, history):
        app.include_router(routes.router)
    add_type("text/javascript", ".js")  # the Windows registry may say otherwise, and then no module loads
    for task in all_tasks():
        if task.view:
            app.mount(f"/static/js/tasks/{task.name}", StaticFiles(directory=task.view))
    app.mount("/static", StaticFiles(directory=resource_folder("static")))
    page = templates().get_template("index.html").render(import_map=_IMPORT_MAP, constants=_constants())

    @app.get("/", include_in_schema=False)
    async def index() -> Response:
        return HTMLResponse(page, headers={"Content-Security-Policy": _POLICY})

    @app.websocket("/ws")
    async def frames(socket: WebSocket, shared: Shared, ahead: Annotated[int | None, Query(ge=1)] = None) -> None:
        await shared.stream.serve(socket, ahead)

    @app.exception_handler(FruitFlyError)
    @app.exception_handler(OSError)
    async def refused(_: Request, error: Exception) -> Response:
        status = 409 if isinstance(error, Conflict) else 507 if isinstance(error, OSError | NotSaved) else 400
        return JSONResponse({"detail": explain(error).encode(errors="replace").decode()}, status)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        return JSONResponse({"detail": describe_invalid(error.errors())}, 422)

    return app
