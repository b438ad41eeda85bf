from collections.abc import Mapping

from league.models import Competitor, League
from league.models.people import Named
from league.names import name_key


class Directory:
    """A lookup of what a request names, by id or by name, with two queries at most per kind."""

    def __init__(self, league: League) -> None:
        self.league = league
        self._kinds: dict[type[Named], Mapping[str, Named]] = {}

    def find(self, model: type[Named], text: str) -> Named | None:
        if model not in self._kinds:
            self._kinds[model] = self._load(model)
        return self._kinds[model].get(name_key(text))

    def _load(self, model: type[Named]) -> Mapping[str, Named]:
        every = {each.pk: each for each in model._default_manager.filter(league=self.league)}
        if not issubclass(model, Competitor):
            names = {name_key(each.name): each for each in every.values()}
            return names | {each.public_id: each for each in every.values()}
        aliases = self.league.aliases.exclude(**{str(model.side): None})
        names = {key: every[pk] for key, pk in aliases.values_list("key", str(model.side))}
        return names | {
            each.public_id: every[getattr(each, "merged_into_id", None) or pk]
            for pk, each in every.items()
        }
