"""One language's .po file, held against the source."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path

from babel.messages import Catalog, pofile

from pitboard.catalogues.checks import faults, typeset
from pitboard.catalogues.extraction import Phrase

_PLURAL = " || "
# No dates and no line numbers, so the file changes only when its words do.
_HEADER = """\
# See CONTRIBUTING.md.
msgid ""
msgstr ""
"Language: {language}\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: {plurals}\\n"

"""


class Catalogue:
    def __init__(self, path: Path, language: str, wanted: Sequence[Phrase]) -> None:
        self.path, self.language, self.wanted = path, language, wanted
        self.translations: dict[Phrase, tuple[str, ...]] = {}
        with path.open("rb") as file:
            stored = pofile.read_po(file, abort_invalid=True)
        self.plurals = stored.plural_forms
        self.obsolete = [Phrase(_forms(each.id)) for each in stored.obsolete.values()]
        known = set(wanted)
        for entry in filter(lambda entry: entry.id, stored):
            phrase = Phrase(_forms(entry.id), entry.context)
            if phrase not in known:
                self.obsolete.append(phrase)
            elif not entry.fuzzy and entry.string and all(_forms(entry.string)):
                self.translations[phrase] = _forms(entry.string)

    def missing(self) -> list[Phrase]:
        """Return the untranslated phrases, with the fuzzy ones, since those are never shown."""
        return [phrase for phrase in self.wanted if phrase not in self.translations]

    def problems(self) -> Iterator[str]:
        for phrase in self.missing():
            yield f"{phrase.place}: “{phrase.forms[0]}” is not translated"
        for phrase in self.obsolete:
            yield f"“{phrase.forms[0]}” is no longer used"
        for phrase, forms in self.translations.items():
            for fault in faults(phrase.forms, forms):
                yield f"{phrase.key} “{phrase.forms[0]}”: {fault}"

    def worksheet(self, phrases: Sequence[Phrase]) -> Iterator[str]:
        """Yield a line for each phrase, to overwrite. A translated one has its English above."""
        place = None
        for phrase in phrases:
            if phrase.place != place:
                place = phrase.place
                yield f"# {place}"
            if phrase.context:
                yield f"# ({phrase.context})"
            if phrase in self.translations:
                yield f"# {_line(phrase.forms)}"
            yield f"{phrase.key} {_line(self.translations.get(phrase, phrase.forms))}"

    def fill(self, worksheet: str) -> list[str]:
        """Take every sound line of a worksheet, and return what is wrong with the others."""
        by_key, refused = {phrase.key: phrase for phrase in self.wanted}, []
        for number, line in enumerate(worksheet.split("\n"), start=1):
            key, _, text = line.strip().partition(" ")
            if not key or key.startswith("#"):
                continue
            if key not in by_key or not text:
                cause = "has no text" if key in by_key else "is not a phrase in the source"
                refused.append(f"line {number}: {key} {cause}")
                continue
            english = by_key[key].forms
            forms = [
                _padded(typeset(form.replace("\\n", "\n"), self.language), like=english[0])
                for form in text.split(_PLURAL)
            ]
            if wrong := list(faults(english, forms)):
                refused.append(f"line {number}: {key}: {wrong[0]}")
            else:
                self.translations[by_key[key]] = tuple(forms)
        return refused

    def save(self) -> None:
        """Write an entry for each wanted phrase, and no other."""
        entries = Catalog()
        for phrase in sorted(self.wanted, key=lambda p: (p.forms[0].casefold(), p.lookup)):
            forms = self.translations.get(phrase, ("",) * len(phrase.forms))
            if len(forms) == 1:
                entry = entries.add(phrase.forms[0], forms[0], context=phrase.context)
            else:
                entry = entries.add(phrase.forms, forms, context=phrase.context)
            entry.flags.clear()
        body = io.BytesIO()
        pofile.write_po(body, entries, width=0, no_location=True, omit_header=True)
        header = _HEADER.format(language=self.language, plurals=self.plurals)
        self.path.write_bytes((header.encode() + body.getvalue()).rstrip() + b"\n")
        self.obsolete = []


def _forms(text: str | Sequence[str]) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text)


def _line(forms: Sequence[str]) -> str:
    return _PLURAL.join(form.strip() for form in forms).replace("\n", "\\n")


def _padded(text: str, *, like: str) -> str:
    """Give a text the English phrase's outer spaces, which a worksheet cannot show."""
    before, _, after = like.partition(like.strip())
    return before + text.strip() + after
