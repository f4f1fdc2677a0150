"""Pages in the reader's language, and the notice that a form leaves for the next page."""

from pathlib import Path, PurePosixPath

from fastapi import HTTPException, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from markupsafe import Markup

from storage.courses import Assignment
from textsweep.locale import LANGUAGES
from textsweep.report.templating import environment
from textsweep_app.web.backend import backend_of
from textsweep_app.web.cookies import YEAR_SECONDS
from textsweep_app.web.guard import SESSION

TEMPLATES = Path(__file__).with_name("templates")
_NOTICE_SECONDS = 60
_NOTICE_LENGTH = 600  # characters; a cookie holds 4 KB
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
    notices = {kind: text.split("\n") for kind in ("done", "refused") if (text := cookies.get(request, kind))}
    html = fragment(request, template, root="/", header=masthead(request), notices=notices, **content)
    response = HTMLResponse(html, status)
    for kind in notices:
        cookies.set(request, response, kind, "", 0)
    return keeping_language(request, response)


def keeping_language(request: Request, response: Response) -> Response:
    if "language" in request.query_params:
        backend_of(request).cookies.set(request, response, "language", language_of(request), YEAR_SECONDS)
    return response


def redirect(request: Request, path: str, *sentences: str, refused: bool = False) -> Response:
    """The page at that path shows the sentences, once."""
    response = RedirectResponse(path, 303)
    if sentences:
        text = "\n".join(sentences)[:_NOTICE_LENGTH]
        backend_of(request).cookies.set(request, response, "refused" if refused else "done", text, _NOTICE_SECONDS)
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
