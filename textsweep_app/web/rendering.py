"""Pages in the reader's language, and the notice that a form leaves for the next page."""

from pathlib import Path, PurePosixPath

import msgspec
from fastapi import HTTPException, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from markupsafe import Markup

from storage.courses import Assignment
from textsweep.locale import LANGUAGES
from textsweep.model.message import Message, decode_message, encode_message, rewrite
from textsweep.report.templating import environment
from textsweep_app.web.backend import backend_of
from textsweep_app.web.cookies import YEAR_SECONDS
from textsweep_app.web.guard import SESSION

TEMPLATES = Path(__file__).with_name("templates")
_NOTICE_SECONDS = 60
_ARGUMENT_LENGTH = 150  # characters of each name in a notice; a cookie holds 4 KB
_decode_notices = msgspec.json.Decoder(dict[str, tuple[Message, ...]], dec_hook=decode_message).decode
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".json": "application/json"}


def language_of(request: Request) -> str:
    """The one just chosen, else the one chosen before, else the browser's first that we have."""
    chosen = request.query_params.get("language"), backend_of(request).cookies.get(request, "language")
    accepted = (each.strip()[:2].lower() for each in request.headers.get("accept-language", "").split(","))
    return next((each for each in (*chosen, *accepted) if each in LANGUAGES), LANGUAGES[0])


def fragment(request: Request, template: str, /, **content: object) -> Markup:
    cookies = backend_of(request).cookies
    key = cookies.get(request, SESSION)
    known = {"csrf": cookies.csrf_token(key) if key else "", "me": getattr(request.state, "account", None)}
    return Markup(environment(language_of(request), TEMPLATES).get_template(template).render(known | content))


def masthead(request: Request, assignment: Assignment | None = None) -> Markup:
    """Above a report, it leads back to the assignment."""
    return fragment(request, "masthead.html", assignment=assignment, can_reload=request.method == "GET")


def page(request: Request, template: str, status: int = 200, /, **content: object) -> Response:
    cookies = backend_of(request).cookies
    notices = _decode_notices(cookies.get(request, "notices") or "{}")
    html = fragment(request, template, root="/", header=masthead(request), notices=notices, **content)
    response = HTMLResponse(html, status)
    if notices:
        cookies.set(request, response, "notices", "", 0)
    return keeping_language(request, response)


def keeping_language(request: Request, response: Response) -> Response:
    if "language" in request.query_params:
        backend_of(request).cookies.set(request, response, "language", language_of(request), YEAR_SECONDS)
    return response


def redirect(request: Request, path: str, *sentences: str, refused: bool = False) -> Response:
    """The page at that path shows the sentences, once."""
    response = RedirectResponse(path, 303)
    if sentences:
        short = rewrite(sentences, lambda text: text[:_ARGUMENT_LENGTH] + "…" * (len(text) > _ARGUMENT_LENGTH))
        notices = msgspec.json.encode({"refused" if refused else "done": short}, enc_hook=encode_message).decode()
        backend_of(request).cookies.set(request, response, "notices", notices, _NOTICE_SECONDS)
    return response


def back(request: Request, *sentences: str, refused: bool = False) -> Response:
    """A form posts to one step below its page: /courses/1/schedule is on /courses/1."""
    return redirect(request, str(PurePosixPath(request.scope["path"]).parent), *sentences, refused=refused)


def file_response(name: str, content: bytes | None) -> Response:
    """For one of the report's or the app's own files, whose names no user chooses."""
    if content is None:
        raise HTTPException(404)
    suffix = PurePosixPath(name).suffix
    if suffix == ".csv":
        return Response(content, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, "text/csv")
    return Response(content, media_type=_TYPES[suffix])
