"""The tools that keep the catalogues, on phrases of their own."""

import gettext
import os

import pytest

from pitboard.catalogues import __main__ as command
from pitboard.catalogues.catalogue import Catalogue
from pitboard.catalogues.checks import faults, typeset
from pitboard.catalogues.compiling import compile_changed
from pitboard.catalogues.extraction import Phrase, phrases_in, wanted

HEADER = """msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=2; plural=(n > 1);\\n"

"""
GRID = Phrase(("Grid",), place="grid.html")
LAPS = Phrase(("%(laps)s lap", "%(laps)s laps"), place="grid.html")
RUN = Phrase(("Run",), "a column", "laps.html")


@pytest.fixture
def po(tmp_path):
    path = tmp_path / "fr" / "LC_MESSAGES" / "django.po"
    path.parent.mkdir(parents=True)
    path.write_text(HEADER)
    return path


def test_every_way_of_marking_python_is_found():
    source = """
_("One"), gettext("Two " "parts"), gettext_lazy("Three"), gettext_noop("Four"), gettext(unknown)
ngettext_lazy("lap", "laps", "count"), pgettext_lazy("a column", "Run"), other("No")
f"{name}: {gettext('Grid')}"
"""
    assert list(dict.fromkeys(phrases_in(source, "some.py"))) == [
        *(Phrase((text,)) for text in ("One", "Two parts", "Three", "Four")),
        Phrase(("lap", "laps")),
        RUN,
        GRID,
    ]


def test_every_way_of_marking_a_template_is_found():
    source = """<p title="{% translate 'Grid' %}">It's bare (
      {% blocktranslate count laps=n %}{{ laps }} lap{% plural %}{{ laps }} laps{% endblocktranslate %}
  {% translate "Run" context "a column" %} {{ name|default:_("Nobody") }}
    {% blocktranslate trimmed %}
      100% sure
    {% endblocktranslate %}"""  # noqa: E501
    assert list(phrases_in(source, "some.html")) == [
        *(GRID, LAPS, RUN),
        *(Phrase((text,)) for text in ("Nobody", "100%% sure")),
    ]


@pytest.mark.slow
def test_the_themes_phrases_are_wanted_unless_django_translates_them():
    english = {phrase.forms[0] for phrase in wanted("fr")}
    assert ("Type to search" in english, "Save and continue editing" in english) == (True, False)


def test_a_worksheet_is_filled_in_compiled_and_read_by_gettext(po, tmp_path):
    catalogue = Catalogue(po, "fr", [GRID, LAPS, RUN])
    sheet = "\n".join(catalogue.worksheet(catalogue.missing()))
    for english, french in (("Grid", "Grille"), (" lap", " tour"), ("Run", "L'ordre :")):
        sheet = sheet.replace(english, french)
    assert catalogue.fill(sheet) == []
    catalogue.save()
    compile_changed(tmp_path)
    french = gettext.translation("django", tmp_path, ["fr"])
    assert french.gettext("Grid") == "Grille"
    assert [french.ngettext(*LAPS.forms, n) for n in (0, 2)] == ["%(laps)s tour", "%(laps)s tours"]
    assert french.pgettext("a column", "Run") == "L’ordre\xa0:"
    assert list(Catalogue(po, "fr", [GRID, LAPS, RUN]).problems()) == []


def test_a_catalogue_that_changed_is_compiled_again(po, tmp_path):
    compile_changed(tmp_path)
    po.write_text(HEADER + 'msgid "Grid"\nmsgstr "Grille"\n')
    os.utime(po.with_suffix(".mo"), (0, 0))
    compile_changed(tmp_path)
    assert b"Grille" in po.with_suffix(".mo").read_bytes()


def test_the_file_is_the_same_wherever_its_phrases_move_to(po):
    Catalogue(po, "fr", [GRID, LAPS, RUN]).save()
    before = po.read_text()
    Catalogue(po, "fr", [RUN, LAPS, Phrase(("Grid",), place="other.py")]).save()
    assert po.read_text() == before


def test_a_bad_line_is_named_and_the_others_are_taken(po):
    catalogue = Catalogue(po, "fr", [GRID, LAPS, RUN])
    refused = catalogue.fill(f"{GRID.key} Grille\n{LAPS.key} tour\n{RUN.key}\nabcdef0 Rien")
    assert refused == [
        f"line 2: {LAPS.key}: it needs 2 form(s), and has 1",
        f"line 3: {RUN.key} has no text",
        "line 4: abcdef0 is not a phrase in the source",
    ]
    assert catalogue.missing() == [LAPS, RUN]


def test_missing_fuzzy_unused_and_faulty_translations_are_each_a_problem(po):
    po.write_text(
        HEADER + '#, fuzzy\nmsgid "Grid"\nmsgstr "Grille"\n\n'
        'msgid "%(laps)s lap"\nmsgid_plural "%(laps)s laps"\n'
        'msgstr[0] "%(laps)s tour"\nmsgstr[1] "%(tours)s tours"\n\n'
        'msgid "Gone"\nmsgstr "Parti"\n\n#~ msgid "Old"\n#~ msgstr "Vieux"\n'
    )
    assert list(Catalogue(po, "fr", [GRID, LAPS, RUN]).problems()) == [
        "grid.html: “Grid” is not translated",
        "laps.html: “Run” is not translated",
        "“Old” is no longer used",
        "“Gone” is no longer used",
        f"{LAPS.key} “%(laps)s lap”: its placeholders are ['%(tours)s'], not ['%(laps)s']",
    ]


@pytest.mark.parametrize(
    ("english", "french", "fault"),
    [
        ("%(name)s wins", "Victoire", "placeholders"),
        ("%s of %d", "%d de %s", "placeholders"),
        ("{name} wins", "{nom} gagne", "placeholders"),
        ("%(share)s%%", "%(share)s %", "percent"),
        ("Use <code>--lan</code>", "Utilisez --lan", "markup"),
        ('<a href="{}">Here</a>', '<a href="/">Ici</a> {}', "markup"),
        ("“Out”", '"Abandon"', "adds"),
    ],
)
def test_a_translation_keeps_its_placeholders_and_markup(english, french, fault):
    (found,) = faults([english], [french])
    assert fault in found


def test_french_typography_leaves_times_and_addresses_alone():
    typed = "L'heure : « 1:42 » ou https://a.test/?b ; oui ?"
    assert typeset(typed, "fr") == "L’heure_: «_1:42_» ou https://a.test/?b_; oui_?".replace(
        "_", "\xa0"
    )
    assert typeset(typed, "es") == typed


def test_the_command_fails_until_the_worksheet_is_filled_in(po, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(command, "sources", lambda: {"fr": po})
    monkeypatch.setattr(command, "wanted", lambda language: [GRID])
    sheet = tmp_path / "fr.txt"
    assert (command.main(["check"]), command.main(["fill", "fr", str(sheet)])) == (1, 1)
    command.main(["missing", "fr"])
    sheet.write_text(capsys.readouterr().out.replace("Grid", "Grille"))
    assert (command.main(["fill", "fr", str(sheet)]), command.main(["check"])) == (0, 0)
