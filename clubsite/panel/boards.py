"""A circuit's board, drawn as it is typed."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from clubsite.panel.base import PanelView
from clubsite.panel.service_forms import ServiceFormView
from clubsite.ui.sentences import sentence
from clubsite.ui.templatetags.boards import board_picture
from engine import BoardError, load_board
from league import limits
from league.queries.access import leagues_run_by
from league.services import people
from league.words import Refusal
from races.circuits import read_board_file, shipped_boards


class BoardForm(forms.Form):
    board = forms.CharField(
        label=_("The board"),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 22, "wrap": "off", "spellcheck": "false", "autocapitalize": "off"}
        ),
        help_text=_(
            "Type or paste it. Leave it empty for a circuit that is only raced at the table."
        ),
    )
    file = forms.FileField(label=_("Or a file"), required=False)


def _text_of(request: HttpRequest) -> str:
    if file := request.FILES.get("file"):
        return read_board_file(file.name or "", file.read(limits.FILE_BYTES + 1)).text
    text = request.POST.get("board", "").replace("\r\n", "\n")
    return text if text.strip() else ""


class EditBoardView(ServiceFormView):
    template = "panel/board.html"
    form_class = BoardForm
    done = _("The board is saved.")

    def initial(self) -> dict[str, Any]:
        return {"board": self.circuit.board}

    def perform(self, values: dict[str, Any]) -> None:
        circuit = self.circuit
        # A weather table that came from the old board goes with it.
        table = circuit.weather_table
        if circuit.board and table == str(load_board(circuit.board).weather):
            table = ""
        text = _text_of(self.request)
        people.update(named=circuit, board=text, weather_table=table, actor=self.actor)

    def back_url(self) -> str:
        return self.came_from or reverse("admin:league_circuit_changelist")

    def context(self) -> dict[str, Any]:
        circuit = self.circuit
        report = reverse("admin:batch", args=[self.league.slug, circuit.public_id])
        can_race = circuit.board and self.league.simulates
        return {
            "title": circuit.name,
            "shipped": shipped_boards().values(),
            "actions": [(_("Circuit report"), report)] if can_race else [],
        }


class DrawBoardView(PanelView):
    """The endpoint that draws a board for the editor's script. It saves nothing."""

    def post(self, request: HttpRequest, league: str) -> HttpResponse:
        get_object_or_404(leagues_run_by(self.user), slug=league)
        try:
            text = _text_of(request)
            return JsonResponse({"text": text, "picture": text and board_picture(load_board(text))})
        except Refusal as refusal:
            line = refusal.line if isinstance(refusal, BoardError) else None
            return JsonResponse({"error": sentence(refusal.message), "line": line})
