"""Which names an erasure takes away, and what stands in their place."""

from collections.abc import Iterator, Sequence
from itertools import count

from django.db.models import Q
from django.utils import translation
from django.utils.translation import gettext as _

from clubsite.erasure.renaming import Renaming
from league.models import Change, Competitor, Driver, League, Player, Team, User
from league.models.people import Named
from league.names import name_key


def names_of(player: Player) -> set[str]:
    """Return a player's present and former names."""
    names, then = {player.name}, player.name
    # The log is read backwards, since someone else may have had a name first.
    for renamed in player.league.changes.filter(code=Change.Code.RENAMED, season=None):
        if renamed.arguments["name"] == then:
            names.add(then := renamed.arguments["old"])
    return names | _frozen(player)


def namesakes(player: Player) -> list[Competitor]:
    """Return the drivers and teams who have, or once had, one of the player's names."""
    aliases = player.league.aliases.filter(key__in=map(name_key, names_of(player)))
    return list(dict.fromkeys(alias.competitor for alias in aliases))


class Erasure:
    """The old and new names of one erasure. Make it before anything is changed."""

    def __init__(self, player: Player, competitors: Sequence[Competitor]) -> None:
        self.player, self.league, self.email = player, player.league, player.email
        self.competitors = competitors
        free = _free_names(self.league)
        self.new_name = next(free)
        self.new_names: dict[Named, str] = {player: self.new_name}
        self.old_names = dict.fromkeys(sorted(names_of(player)), self.new_name)
        sides = set()
        for competitor in competitors:
            # Two drivers cannot share a name.
            new = next(free) if competitor.side in sides else self.new_name
            sides.add(competitor.side)
            for each in (competitor, *_duplicates(competitor)):
                self.new_names[each] = new
                self.old_names |= dict.fromkeys(sorted({each.name} | _frozen(each)), new)
            aliases = self.league.aliases.filter(**{str(competitor.side): competitor})
            self.old_names |= dict.fromkeys(aliases.values_list("name", flat=True), new)
        self.by_id = {named.public_id: new for named, new in self.new_names.items()}

        others = list(self._names_in_use())
        # Or a commissioner could take their own name off what they did, by erasing a namesake.
        in_office = User.objects.filter(Q(memberships__league=self.league) | Q(is_superuser=True))
        signing = [user.actor.name for user in in_office]
        players = [other.name for other in self.league.players.exclude(pk=player.pk)]
        # For who did something, and for whom or what it was done to.
        self.signature = self._renaming(sparing=players + signing)
        self.subject = self._renaming(sparing=others)
        self.as_player = self._renaming(sparing=players)
        signing_keys = set(map(name_key, signing))
        self.is_commissioner = any(name_key(name) in signing_keys for name in self.old_names)

    def _renaming(self, *, sparing: Sequence[str]) -> Renaming:
        address = {self.email: self.new_name} if self.email else {}
        # The new names too, so that text which is renamed twice comes out the same.
        return Renaming(self.old_names | address, [*sparing, *self.new_names.values()])

    def _names_in_use(self) -> Iterator[str]:
        league = self.league
        yield league.name
        yield from league.seasons.values_list("name", flat=True)
        for rows in (league.players, league.circuits):
            yield from rows.exclude(public_id__in=self.by_id).values_list("name", flat=True)
        theirs = Q(driver__public_id__in=self.by_id) | Q(team__public_id__in=self.by_id)
        yield from league.aliases.exclude(theirs).values_list("name", flat=True)


def _frozen(named: Named) -> set[str]:
    frozen = named.league.seasons.values_list("frozen_names", flat=True)
    return {names[named.public_id] for names in frozen if named.public_id in names}


def _duplicates(competitor: Competitor) -> list[Competitor]:
    if isinstance(competitor, Driver):
        return list(Driver.objects.filter(merged_into=competitor.pk))
    return list(Team.objects.filter(merged_into=competitor.pk))


def _free_names(league: League) -> Iterator[str]:
    taken = {
        *league.aliases.values_list("key", flat=True),
        *map(name_key, league.players.values_list("name", flat=True)),
    }
    with translation.override(league.language):
        template = _("Former player %(number)s")
    names = (template % {"number": number} for number in count(1))
    return (name for name in names if name_key(name) not in taken)
