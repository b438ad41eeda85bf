"""Who is entered in a season, and for which team."""

from typing import ClassVar

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.viewsets import ReadOnlyModelViewSet

from clubsite.api import inputs
from clubsite.api.fields import IdentifiedSerializer, ReferenceSerializer
from clubsite.api.filters import CompetitorsFilter
from clubsite.api.inputs import Input, Known, Values
from clubsite.api.resources.seasons import SeasonsViewSet
from clubsite.api.writing import WriteViewSet, write
from league import limits
from league.models import Driver, Entry, Player, TeamEntry
from league.queries.line_ups import season_entries
from league.services import entries
from league.sheets.lists import Signup


class EntrySerializer(IdentifiedSerializer):
    driver = ReferenceSerializer()
    team = ReferenceSerializer(allow_null=True)
    player = ReferenceSerializer(allow_null=True, help_text="Null where the team's owner plays.")

    class Meta:
        model = Entry
        fields = ("id", "driver", "team", "player", "first_round", "last_round", "reserve")


class TeamEntrySerializer(serializers.ModelSerializer[TeamEntry]):
    team = ReferenceSerializer()
    owner = ReferenceSerializer(allow_null=True)

    class Meta:
        model = TeamEntry
        fields = ("team", "owner", "keeps_rank")


class EntryChangeInput(Input):
    error_fields: ClassVar = {"entry_backwards": "last_round", "name_empty": "driver"}

    team = inputs.team(required=False)
    player = Known(Player, required=False, allow_null=True)
    first_round = inputs.round_number(required=False)
    last_round = inputs.round_number(required=False, allow_null=True)
    reserve = serializers.BooleanField(required=False)


class EntryInput(EntryChangeInput):
    driver = inputs.name(help_text="An id or a name. A name that is new makes a new driver.")
    answers = inputs.answers()


class SignupInput(Input):
    player = inputs.name()
    team = inputs.name(allow_blank=True, default="")
    drivers = serializers.ListField(
        child=inputs.name(), default=list, help_text="With none, the player is the driver."
    )


class SignupsInput(Input):
    error_fields: ClassVar = {"name_empty": "players"}

    players = inputs.several(SignupInput, limits.DRIVERS)
    first_round = inputs.round_number(default=1)
    answers = inputs.answers()


class OwnerInput(Input):
    owner = inputs.name(
        required=False, allow_null=True, help_text="A player's id or name. A new name adds one."
    )
    keeps_rank = serializers.BooleanField(required=False)


@extend_schema(tags=["people"])
class EntriesViewSet(WriteViewSet, ReadOnlyModelViewSet[Entry]):
    """Who drives for whom, and in which rounds."""

    queryset = Entry.objects.none()
    serializer_class = EntrySerializer
    filterset_class = CompetitorsFilter

    def visible(self) -> QuerySet[Entry]:
        return season_entries(self.season)

    @write(EntryInput, {"driver": "Eve", "team": "Heron", "reserve": True}, status=201)
    def create(self, values: Values) -> str:
        """Enter a driver or a reserve, or move one to another team from a round on."""
        typed = values.pop("driver")
        name = str(self.directory.find(Driver, typed) or typed)
        values.setdefault("team", None)
        entry = entries.enter_driver(season=self.season, name=name, actor=self.actor, **values)
        return entry.public_id

    @write(EntryChangeInput, {"last_round": 4})
    def change(self, values: Values) -> str:
        """Change an entry. Past results keep their teams."""
        entry: Entry = self.get_object()
        names = EntryChangeInput().get_fields().keys() - {"player"}
        now = {name: getattr(entry, name) for name in names}
        return entries.enter_driver(
            season=self.season,
            name=entry.driver.name,
            replaces=entry,
            actor=self.actor,
            **now | values,
        ).public_id

    @write(status=204)
    def remove(self, values: Values) -> None:
        """Remove an entry. Its results stay."""
        entries.remove_entry(entry=self.get_object(), actor=self.actor)


@extend_schema(tags=["people"])
class SignUpsViewSet(SeasonsViewSet):
    @write(
        SignupsInput, {"players": [{"player": "Lou", "team": "Otter", "drivers": ["Fay", "Gus"]}]}
    )
    def sign_up(self, values: Values) -> None:
        """Enter players with their teams and drivers, creating whichever are new."""
        signups = [
            Signup(each["player"], each["team"], tuple(each["drivers"]))
            for each in values.pop("players")
        ]
        entries.sign_up(season=self.season, signups=signups, actor=self.actor, **values)


@extend_schema(tags=["people"])
class TeamEntriesViewSet(WriteViewSet, ReadOnlyModelViewSet[TeamEntry]):
    """The season's teams, and who owns each."""

    queryset = TeamEntry.objects.none()
    serializer_class = TeamEntrySerializer
    lookup_field = "team__public_id"

    def visible(self) -> QuerySet[TeamEntry]:
        return self.season.team_entries.select_related("team", "owner")

    @write(OwnerInput, {"owner": "Lou", "keeps_rank": False})
    def change(self, values: Values) -> None:
        """Change who owns a team in this season, or whether it keeps last season's rank."""
        entered: TeamEntry = self.get_object()
        owner = values.get("owner", entered.owner and entered.owner.public_id) or ""
        entries.set_owner(
            season=self.season,
            team=entered.team,
            owner=str(self.directory.find(Player, owner) or owner),
            keeps_rank=values.get("keeps_rank", entered.keeps_rank),
            actor=self.actor,
        )
