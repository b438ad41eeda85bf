"""`python -m pitboard.catalogues`: list, fill in, refresh and check the translations."""

import argparse
import sys
from pathlib import Path

from pitboard.catalogues.catalogue import Catalogue
from pitboard.catalogues.compiling import sources
from pitboard.catalogues.extraction import wanted


def main(arguments: list[str]) -> int:
    paths = sources()
    parser = argparse.ArgumentParser(prog="python -m pitboard.catalogues")
    verbs = parser.add_subparsers(dest="verb", required=True)
    for verb, purpose in {
        "missing": "print a worksheet of what is not translated",
        "list": "print a worksheet of everything, to review it",
        "fill": "take translations from a worksheet",
        "refresh": "add new phrases and drop unused ones",
        "check": "name every missing, unused or faulty translation",
    }.items():
        command = verbs.add_parser(verb, help=purpose)
        command.add_argument(
            "language", choices=paths, nargs="?" if verb in ("refresh", "check") else None
        )
    verbs.choices["fill"].add_argument("worksheet", type=Path)
    options = parser.parse_args(arguments)

    failed = False
    for language in [options.language] if options.language else paths:
        catalogue = Catalogue(paths[language], language, wanted(language))
        problems = _run(catalogue, options)
        failed |= bool(problems)
        tally = f"{len(catalogue.missing())} of {len(catalogue.wanted)} phrases are missing."
        sys.stderr.writelines(f"{language}: {line}\n" for line in (*problems, tally))
    return int(failed)


def _run(catalogue: Catalogue, options: argparse.Namespace) -> list[str]:
    problems = []
    if options.verb in ("missing", "list"):
        phrases = catalogue.missing() if options.verb == "missing" else catalogue.wanted
        sys.stdout.writelines(f"{line}\n" for line in catalogue.worksheet(phrases))
    elif options.verb == "check":
        problems = list(catalogue.problems())
    else:
        if options.verb == "fill":
            try:
                problems = catalogue.fill(options.worksheet.read_text("utf-8-sig"))
            except (OSError, UnicodeError) as error:
                return [f"{options.worksheet} cannot be read as UTF-8 text: {error}"]
        catalogue.save()
    return problems


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
