"""The report of an assignment's last finished sweep, with a review form on each pair."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from markupsafe import Markup

from textsweep.findings.results import Pair
from textsweep.model.review import Verdict
from textsweep.report.addresses import pair_path
from textsweep.report.site import Site
from textsweep_app.services import reports
from textsweep_app.web.guard import Context, OwnAssignment, PageRoute
from textsweep_app.web.inputs import NOTE_LENGTH, ReviewMark
from textsweep_app.web.pages import login
from textsweep_app.web.rendering import file_response, fragment, keeping_language, language_of, masthead, redirect

router = APIRouter(prefix="/assignments/{assignment_id}", route_class=PageRoute)


class ReviewForm(ReviewMark):
    verdict: Verdict | None = None  # the button that clears a mark sends none


@router.get("/report/assets/{name}")
def asset(name: str) -> Response:
    return login.asset(name)


@router.get("/report/{path:path}")
def report_file(context: Context, assignment: OwnAssignment, path: str) -> Response:
    request, path = context.request, path or "index.html"
    sweep, report = context.backend.reports.latest(assignment)

    def review_form(pair: Pair) -> Markup:
        review = report.reviews.get((pair.a, pair.b))
        content = {"pair": pair, "review": review, "assignment": assignment, "sweep": sweep}
        return fragment(request, "review.html", note_length=NOTE_LENGTH, **content)

    site = Site(report, language=language_of(request), header=masthead(request, assignment), review_form=review_form)
    return keeping_language(request, file_response(path, site.render(path)))


@router.post("/review")
def review(context: Context, assignment: OwnAssignment, form: Annotated[ReviewForm, Form()]) -> Response:
    reports.review(context.store, assignment, form.sweep, (form.a, form.b), form.verdict, form.note)
    return redirect(context.request, f"/assignments/{assignment.id}/report/{pair_path(form.a, form.b)}")
