import datetime as dt
import re

import pytest
import time_machine
from django.utils import timezone
from markdown_it import MarkdownIt

from clubsite.webhooks import discord
from clubsite.webhooks.notices import Notice
from league.services import leagues, people
from tests.clubsite.webhooks.receiver import connect


@pytest.fixture
def channel(club, receiver):
    connect(club, receiver.url, format="discord")
    return receiver


def embed(title="News", lines=(), **tables):
    notice = Notice("test", timezone.now(), {}, "/", title, lines, tables)
    return discord.message(notice, "🏁" * 100, "")["embeds"][0]


def test_a_result_is_one_embed_that_can_mention_nobody(club, channel):
    club.publish(1, "Ana Cleo:out Bo:dsq", provisional=True, note="Under appeal")
    people.update(named=club.named("Ana"), name="@everyone", actor=club.actor)
    result, standings = channel.take()
    assert result["allowed_mentions"] == standings["allowed_mentions"] == {"parse": []}
    [shown] = result["embeds"]
    assert shown["title"] == "The result is in. Round 1: Harbour"
    assert shown["description"] == "This result is provisional.\nUnder appeal"
    assert shown["fields"][0]["value"].splitlines() == [
        "P1 \\@everyone · Comet · 10",
        "P2 Cleo · Heron · Retired · 6",
        "– Bo · Comet · Disqualified",
    ]
    assert shown["footer"] == {"text": "Harbour Club · 2026"}
    assert [field["name"] for field in standings["embeds"][0]["fields"]] == ["Drivers", "Teams"]


@pytest.mark.parametrize(
    "text",
    [
        *("<img src=x onerror=alert(1)>", "[url](https://club.invalid)", "**a** _b_ `c` ~~d~~"),
        *("# Big", "> Said", "- One", "1. One", "back\\*slash\\", "=1+1", "Zoé d'Été"),
    ],
)
def test_markdown_reads_any_text_back_as_that_text(text):
    _open, inline, _close = (
        MarkdownIt().enable("strikethrough").parse(embed(lines=[text])["description"])
    )
    assert [(token.type, token.content) for token in inline.children] == [("text", text)]


def test_discords_own_markup_is_escaped_too():
    shown = embed(lines=["<@123> ||x|| :smile: https://club.invalid"])["description"]
    assert shown == r"\<\@123> \|\|x\|\| \:smile: https\://club.invalid"


@pytest.mark.parametrize("letter", ["a", "*", "🏁"])
def test_five_hundred_long_names_keep_within_discords_limits(letter):
    def length(text):
        return len(text.encode("utf-16-le")) // 2

    table = [letter * 200] * 500
    shown = embed(letter * 300, [letter * 1000] * 3, Drivers=table, Teams=table)
    values = [field["value"] for field in shown["fields"]]
    assert length(shown["title"]) <= 256
    assert max(map(length, values)) <= 1024
    texts = [shown["title"], shown["description"], shown["footer"]["text"], "DriversTeams", *values]
    assert sum(map(length, texts)) <= 6000
    *kept, last = values[0].splitlines()
    assert len(kept) + int(re.fullmatch(r"… and (\d+) more", last)[1]) == 500


@time_machine.travel(dt.datetime(2027, 3, 1, 12, tzinfo=dt.UTC))
def test_it_speaks_the_leagues_language_by_the_leagues_clocks(club, evening, channel):
    changes = {"language": "fr", "time_zone": "Europe/Paris"}
    leagues.update_league(league=club.league, actor=club.actor, **changes)
    evening.open_pits(3, window_hours=24)
    assert re.search(r"2 mars 2027.*13:00", channel.take()[0]["embeds"][0]["description"])
