"""Finds the name in the columns that an erasure leaves alone."""

from typing import Any, NamedTuple

from clubsite.erasure.columns import TABLES
from clubsite.erasure.plan import Erasure
from clubsite.erasure.renaming import rewritten


class Mention(NamedTuple):
    kind: str
    season: str | None = None
    round: int | None = None


def mentions(erasure: Erasure) -> list[Mention]:
    def names_them(words: Any) -> bool:
        return bool(rewritten(words, lambda _key, text: erasure.as_player(text)) != words)

    found = (
        Mention(str(listed.kind), *place)
        for table in TABLES
        for column, listed in table.listed.items()
        for words, *place in table.rows(erasure.league).values_list(column, *listed.place)
        if names_them(words)
    )
    return list(dict.fromkeys(found))
