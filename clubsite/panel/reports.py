"""Writing a round's report."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from clubsite.panel.report_draft import first_draft
from clubsite.panel.service_forms import ServiceFormView
from clubsite.ui import fields
from league.queries.rows import season_rows
from league.services.reports import set_report


class ReportForm(forms.Form):
    report = forms.CharField(
        label=_("Race report"),
        required=False,
        widget=fields.lines(16),
        help_text=_(
            "In Markdown: **bold**, *italics*, # a heading, - a list, "
            "[a link](https://example.org). Leave it empty to remove the report."
        ),
    )


class WriteReportView(ServiceFormView):
    template = "panel/report.html"
    title = _("Write the race report")
    intro = _("It is shown on the round's page, under the result.")
    form_class = ReportForm
    previews = True

    def initial(self) -> dict[str, Any]:
        return {"report": self.round.report}

    def get(self, request: HttpRequest, **arguments: str) -> HttpResponse:
        if "draft" in request.GET and not self.round.report:
            # As if typed, so that a report that someone else saves meanwhile is noticed.
            return self.show_form(self.make_form({"report": first_draft(self.round)}))
        return super().get(request, **arguments)

    def context(self) -> dict[str, Any]:
        rows = season_rows(self.season).filter(version__heat__round=self.round)
        return {"has_result": rows.exists()}

    def outcome(self, values: dict[str, Any]) -> str:
        set_report(round_=self.round, text=values["report"], actor=self.actor)
        return self.round.report
