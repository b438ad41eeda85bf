"""Finds the English to translate, in our code and in the libraries whose words we show."""

import ast
import gettext
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from babel.messages import extract
from django.utils.translation.template import templatize

PACKAGES = ("engine", "league", "qualifying", "races", "clubsite", "pitboard")
# The parts of each library that a page or a reply of ours can reach.
BORROWED = {
    "unfold": ("*.py", "mixins/*.py", "templatetags/*.py", "templates/**/*.html"),
    "django.contrib.admin": ("*.py", "views/*.py", "templatetags/*.py", "templates/**/*.html"),
    "django.contrib.auth": ("admin.py", "forms.py", "models.py", "password_validation.py"),
    "django.core": ("paginator.py", "validators.py"),
    "django.forms": ("*.py",),
    "django_filters": ("fields.py", "filters.py", "widgets.py"),
    "rest_framework": ("exceptions.py", "fields.py", "pagination.py", "serializers.py"),
}
_TRANSLATED_BY = ("django.conf", *BORROWED)
_CALLS = {
    **extract.DEFAULT_KEYWORDS,
    **{f"{name}_lazy": shape for name, shape in extract.DEFAULT_KEYWORDS.items()},
    "gettext_noop": None,
}


@dataclass(frozen=True)
class Phrase:
    """One text to translate: `forms` is the English, or its singular and plural."""

    forms: tuple[str, ...]
    context: str | None = None
    place: str = field(default="", compare=False)

    @property
    def lookup(self) -> str:
        """What gettext files it under."""
        return f"{self.context}\x04{self.forms[0]}" if self.context else self.forms[0]

    @property
    def key(self) -> str:
        """A short name that lasts as long as the English does."""
        return sha256(self.lookup.encode()).hexdigest()[:7]


def phrases_in(text: str, place: str) -> Iterator[Phrase]:
    if not place.endswith(".py"):
        # Django turns the tags into calls, and leaves indentation that Python would refuse.
        text = "\n".join(line.strip() for line in templatize(text, origin=place).splitlines())
    elif re.search(r"\{[^}\n]*(_|gettext\w*)\(", text):
        # Before Python 3.12, Babel cannot see a call inside an f-string.
        nodes = ast.walk(ast.parse(text, place))
        inside = (node for node in nodes if isinstance(node, ast.FormattedValue))
        text += "".join(f"\n{ast.unparse(node.value)}" for node in inside)
    for _line, found, _comments, context in extract.extract(
        "python", io.BytesIO(text.encode()), _CALLS
    ):
        yield Phrase((found,) if isinstance(found, str) else tuple(found), context, place)


def wanted(language: str) -> list[Phrase]:
    """Return everything that this language's catalogue must hold, in the order of the source."""
    shipped = _shipped(language)
    borrowed = [phrase for phrase in _borrowed() if phrase.lookup not in shipped]
    found: dict[str, Phrase] = {}
    for phrase in (*_own(), *borrowed):
        # gettext keeps one entry for both, and the plural one answers for the other.
        if phrase.lookup not in found or len(phrase.forms) > len(found[phrase.lookup].forms):
            found[phrase.lookup] = phrase
    return list(found.values())


@cache
def _own() -> list[Phrase]:
    patterns = ("**/*.py", "templates/**/*.*")
    return [phrase for package in PACKAGES for phrase in _read(package, patterns)]


@cache
def _borrowed() -> list[Phrase]:
    return [phrase for package, parts in BORROWED.items() for phrase in _read(package, parts)]


def _read(package: str, patterns: Iterable[str]) -> Iterator[Phrase]:
    folder = _folder(package)
    for path in sorted(path for pattern in patterns for path in folder.glob(pattern)):
        text = path.read_text("utf-8")
        if "migrations" not in path.parts and any(s in text for s in ("_(", "gettext", "trans")):
            yield from phrases_in(text, f"{package}/{path.relative_to(folder).as_posix()}")


def _shipped(language: str) -> set[str]:
    """Return the keys of what the libraries translate themselves."""
    keys: list[str | tuple[str, int]] = []
    for package in _TRANSLATED_BY:
        own = gettext.translation("django", _folder(package) / "locale", [language], fallback=True)
        keys += getattr(own, "_catalog", ())
    return {key if isinstance(key, str) else key[0] for key in keys}


def _folder(package: str) -> Path:
    top, *below = package.split(".")
    spec = find_spec(top)
    assert spec is not None
    assert spec.origin is not None
    return Path(spec.origin).parent.joinpath(*below)
