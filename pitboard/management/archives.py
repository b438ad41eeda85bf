"""What the commands that read and write archives share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import CommandError

from clubsite.archives import contents
from clubsite.archives.manifest import Manifest
from league.words import located


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Name this file in any refusal or OS error raised inside the block."""
    try:
        with located(str(path)):
            yield
    except IsADirectoryError:
        raise CommandError(
            f"{path} is a folder. If it is an archive that was unzipped, zip it again."
        ) from None
    except OSError as error:
        raise CommandError(f"{path}: {error.strerror or error}.") from None


def summary(manifest: Manifest) -> str:
    leagues = manifest.tables[contents.LEAGUE].rows
    return f"{leagues} {'league' if leagues == 1 else 'leagues'} in {manifest.rows:,} rows"
