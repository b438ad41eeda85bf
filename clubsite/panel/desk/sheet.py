"""A whole qualifying sheet, typed or imported."""

from functools import cached_property
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from clubsite.panel.desk.base import DeskTask, Values
from clubsite.panel.desk.grid import grid_lines
from clubsite.panel.fields import lines
from clubsite.panel.rivals import put
from clubsite.templatetags.standings import sentence
from league import limits
from league.models import Upload
from league.names import tidy
from league.words import Refusal, Unanswered
from qualifying.queries.night import Night
from qualifying.services.sheets import import_sheet
from qualifying.sheets.reading import QualifyingSheet, read_sheet
from qualifying.sheets.writing import write_sheet


class SheetForm(forms.Form):
    text = forms.CharField(
        label=_("The sheet"),
        required=False,
        strip=False,
        widget=lines(14),
        help_text=_("One line a driver, in the order run. Type here, or paste from a spreadsheet."),
    )
    file = forms.FileField(
        label=_("Or a file"), required=False, help_text=_("CSV, TSV, xlsx or ods.")
    )
    # The file, kept between its preview and its import.
    upload = forms.CharField(required=False, widget=forms.HiddenInput)


class ImportSheet(DeskTask):
    template = "desk/sheet.html"
    title = _("The whole sheet")
    intro = _("It replaces this round's laps. Your rulings on them stay.")
    form_class = SheetForm
    button = _("Save the laps")
    done = _("The laps are saved.")
    previews = True

    def initial(self) -> dict[str, Any]:
        night = self.night
        laps = [each.lap for each in night.laps if each.counts]
        rows = [(self.season.name_of(lap.runner.driver), lap.noted, lap.marshal) for lap in laps]
        waiting = [(self.season.name_of(line.runner.driver), None, "") for line in night.to_run]
        return {"text": write_sheet([*rows, *waiting])}

    @cached_property
    def upload(self) -> Upload | None:
        if file := self.request.FILES.get("file"):
            return Upload.objects.create(
                league=self.league,
                user=self.user,
                name=tidy(file.name or "")[:255],
                # One byte past the limit is enough to refuse it.
                content=file.read(limits.FILE_BYTES + 1),
            )
        return Upload.objects.filter(
            league=self.league, user=self.user, public_id=self.request.POST.get("upload", "")
        ).first()

    @cached_property
    def sheet(self) -> QualifyingSheet | Refusal:
        typed = self.request.POST.get("text", "").encode(errors="replace")
        name = self.upload.name if self.upload else gettext("The sheet")
        content = bytes(self.upload.content) if self.upload else typed
        try:
            return read_sheet(name, content, self.answers)
        except Refusal as refusal:
            return refusal

    def post(self, request: HttpRequest, **arguments: str) -> HttpResponse:
        # Before the lock, so that nobody else's write waits for the workbook's reader.
        _read = self.sheet
        return super().post(request, **arguments)

    def submit(self, form: forms.Form) -> HttpResponse:
        if self.upload:
            put(form["upload"], self.upload.public_id)
        return super().submit(form)

    def refused(self, form: forms.Form, refusal: Refusal) -> HttpResponse:
        if not isinstance(refusal, Unanswered):
            put(form["upload"], "")
        return super().refused(form, refusal)

    def typed(self, form: forms.Form) -> object:
        return form.cleaned_data["upload"] or form.cleaned_data["text"]

    def outcome(self, values: Values) -> object:
        if isinstance(sheet := self.sheet, Refusal):
            raise sheet
        before = {each.lap.pk: each.runner.driver.name for each in Night(self.round).laps}
        entered = import_sheet(
            round_=self.round, sheet=sheet, answers=self.answers, actor=self.actor
        )
        night = Night(self.round)
        kept = {each.lap.pk for each in night.laps}
        return {
            "file": self.upload and self.upload.name,
            "grid": grid_lines(night),
            "entered": entered,
            "removed": [driver for lap, driver in before.items() if lap not in kept],
            "notes": list(map(sentence, sheet.notes)),
        }
