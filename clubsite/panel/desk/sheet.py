"""A whole qualifying sheet, typed or imported."""

from typing import Any

from django import forms
from django.http import HttpResponse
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
from qualifying.sheets.reading import read_sheet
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

    def submit(self, form: forms.Form) -> HttpResponse:
        if file := self.request.FILES.get("file"):
            upload = Upload.objects.create(
                league=self.league,
                user=self.user,
                name=tidy(file.name or "")[:255],
                # One byte past the limit is enough to refuse it.
                content=file.read(limits.FILE_BYTES + 1),
            )
            put(form["upload"], upload.public_id)
        return super().submit(form)

    def refused(self, form: forms.Form, refusal: Refusal) -> HttpResponse:
        if not isinstance(refusal, Unanswered):
            put(form["upload"], "")
        return super().refused(form, refusal)

    def typed(self, form: forms.Form) -> object:
        return form.cleaned_data["upload"] or form.cleaned_data["text"]

    def outcome(self, values: Values) -> object:
        upload = self.user_upload(values["upload"])
        name = upload.name if upload else gettext("The sheet")
        content = bytes(upload.content) if upload else values["text"].encode(errors="replace")
        sheet = read_sheet(name, content, self.answers)
        before = {each.lap.pk: each.runner.driver.name for each in Night(self.round).laps}
        entered = import_sheet(
            round_=self.round, sheet=sheet, answers=self.answers, actor=self.actor
        )
        night = Night(self.round)
        kept = {each.lap.pk for each in night.laps}
        return {
            "file": upload and upload.name,
            "grid": grid_lines(night),
            "entered": entered,
            "removed": [driver for lap, driver in before.items() if lap not in kept],
            "notes": list(map(sentence, sheet.notes)),
        }

    def user_upload(self, public_id: str) -> Upload | None:
        return Upload.objects.filter(
            league=self.league, user=self.user, public_id=public_id
        ).first()
