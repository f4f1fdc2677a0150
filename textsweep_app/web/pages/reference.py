"""The API's reference, drawn from its OpenAPI description on the server, so it needs no script and no outside host."""

from fastapi import APIRouter, Response
from markdown_it import MarkdownIt
from markupsafe import Markup

from textsweep_app.web.failures import DOCS
from textsweep_app.web.guard import Context, PageRoute
from textsweep_app.web.rendering import page

router = APIRouter(route_class=PageRoute)

_markdown = MarkdownIt("zero").enable("backticks")


@router.get(DOCS)
def reference_page(context: Context) -> Response:
    return page(context.request, "reference.html", api=context.request.app.openapi(), prose=_prose)


def _prose(text: str) -> Markup:
    return Markup(_markdown.render(text))
