"""Writes an invented season in a random one of the ways that clubs lay theirs out."""

from dataclasses import dataclass

from tests.club import TOP_SIX

NAMES = [
    *("Ana Roy", "Bo Lind", "Cleo Tarn", "Dev Marlo", "Eve Sand", "Fay Osei"),
    *("Gus Whit", "Hal Emmet", "Ida Sorley"),
]
TEAMS = ["Comet", "Heron", "Otter", "Lynx", "Ibis"]
CIRCUITS = ["Harbour", "Quarry", "Foundry", "Orchard", "Lagoon", "Summit"]
KEYS = "driver team rank place points total round qualifying race penalty wins car"
# Pitboard knows no word of the last three.
LANGUAGES = [
    dict(zip(KEYS.split(), words.split(","), strict=True))
    for words in (
        "Driver,Team,Pos,Place,Pts,Total,Round,Q,Race,Penalty,Wins,No.",
        "Pilote,Écurie,Clt,Place,Points,Total,Manche,Qualif,Course,Pénalité,Victoires,N°",
        "Piloto,Equipo,Clas.,Puesto,Ptos,Total,Ronda,Parrilla,Carrera,Sanción,Victorias,Dorsal",
        "Fahrer,Rennstall,Rang,Platz,Punkte,Gesamt,Lauf,Quali,Rennen,Strafe,Siege,Nr.",
        "Kierowca,Zespół,Lp.,Miejsce,Punkty,Razem,Runda,Kwal,Wyścig,Kara,Wygrane,Numer",
        "Kuljettaja,Talli,Sija,Tulos,Pisteet,Yhteensä,Osakilpailu,Aika,Kisa,Sakko,Voitot,Nro",
        "Versenyző,Csapat,Hely,Helyezés,Pont,Összesen,Futam,Időmérő,Verseny,Büntetés,Győzelem,Rsz",
    )
]


@dataclass
class Season:
    drivers: list
    teams: dict
    # For each round, each driver's place, or "DNF". Anyone else was absent.
    rounds: list
    penalties: dict

    def points(self, driver, race):
        place = race.get(driver)
        return sum(TOP_SIX[place - 1 : place]) if isinstance(place, int) else 0

    def total(self, driver):
        return sum(self.points(driver, race) for race in self.rounds) - self.penalties.get(
            driver, 0
        )


def invent_season(dice):
    drivers = dice.sample(NAMES, dice.randint(5, len(NAMES)))
    rounds = []
    for _round in range(dice.randint(2, len(CIRCUITS))):
        order = dice.sample(drivers, len(drivers) - dice.choice([0, 0, 1]))
        finishers = len(order) - dice.choice([0, 0, 1])
        rounds.append({name: n + 1 if n < finishers else "DNF" for n, name in enumerate(order)})
    drivers = [name for name in drivers if any(name in race for race in rounds)]
    teams = {name: TEAMS[n // 2] for n, name in enumerate(drivers)} if dice.random() < 0.5 else {}
    return Season(drivers, teams, rounds, {})


def write(season, dice):
    """Return the sheet's text, and what its cells hold. The season is cut to fit."""
    layout = dice.choice([across, across, across, turned, row_a_car, table_a_race, names_in_cells])
    rows, cells = layout(season, dice, dice.choice(LANGUAGES))
    rows = [["Our club"], []] * dice.randint(0, 1) + rows
    separator = dice.choice([";", "\t", ",", " | "])
    return "\n".join(separator.join(map(str, row)) for row in rows), cells


def marker(dice):
    """Return one club's way of writing a place."""
    out = dice.choice(["DNF", "Ret", "Ab.", "A"])
    marks = dice.choice([[""], [""], ["", "", "²", "P", "F", "*"], ["."]])
    return lambda place: out if place == "DNF" else f"{place}{dice.choice(marks)}" if place else ""


def round_names(season, dice):
    return dice.choice([CIRCUITS, [f"R{n + 1}" for n in range(6)]])[: len(season.rounds)]


def across(season, dice, words):
    cells, mark = dice.choice(["places", "points"]), marker(dice)
    has_total = dice.random() < 0.7
    if has_total and dice.random() < 0.3:
        season.penalties = {dice.choice(season.drivers): dice.choice([2, 5])}
    drivers = season.drivers
    is_ranked = dice.random() < 0.7
    if is_ranked:
        drivers = sorted(drivers, key=lambda name: -season.total(name))
    columns = [("", words["rank"], range(1, len(drivers) + 1))] * (
        is_ranked and dice.random() < 0.7
    )
    columns += [("", words["driver"], drivers)]
    columns += [("", words["team"], [season.teams.get(name) for name in drivers])] * bool(
        season.teams
    )
    columns += [("", words["car"], dice.sample(range(2, 99), len(drivers)))] * (dice.random() < 0.2)
    extra = dice.choice([None, None, "points", "qualifying", "total", "pair"])
    so_far = dict.fromkeys(drivers, 0)
    for name, race in zip(round_names(season, dice), season.rounds, strict=True):
        places = [mark(race.get(each)) for each in drivers]
        points = [season.points(each, race) if each in race else "" for each in drivers]
        so_far = {each: so_far[each] + season.points(each, race) for each in drivers}
        own = places if cells == "places" else points
        if extra == "points":
            columns += [(name, words["place"], places), (name, words["points"], points)]
        elif extra == "qualifying" and cells == "places":
            grid = dice.sample(range(1, len(drivers) + 1), len(drivers))
            columns += [(name, words["qualifying"], grid), (name, words["race"], places)]
        elif extra == "pair":
            pairs = [f"{race[d]}/{season.points(d, race)}" if d in race else "" for d in drivers]
            columns += [("", name, pairs)]
        else:
            columns += [("", name, own)]
            if extra == "total" and not season.penalties:
                columns += [("", words["total"], list(so_far.values()))]
    if season.penalties:
        sign = dice.choice([1, -1])
        columns += [
            ("", words["penalty"], [sign * season.penalties.get(d, 0) or "" for d in drivers])
        ]
    if has_total and columns[-1][1] != words["total"]:
        columns += [("", words["total"], [season.total(name) for name in drivers])]
    if dice.random() < 0.2:
        columns += [
            ("", words["wins"], [sum(r.get(d) == 1 for r in season.rounds) for d in drivers])
        ]
    return [
        *headings(columns, dice),
        *zip(*(own for *_headings, own in columns), strict=True),
    ], cells


def headings(columns, dice):
    groups, own = ([column[n] for column in columns] for n in (0, 1))
    if not any(groups) or dice.random() < 0.5:
        return [[f"{group} {text}".strip() for group, text in zip(groups, own, strict=True)]]
    return [
        [
            group if group != before else ""
            for before, group in zip(["", *groups], groups, strict=False)
        ],
        own,
    ]


def turned(season, dice, words):
    cells, mark, season.teams = dice.choice(["places", "points"]), marker(dice), {}
    rows = [[dice.choice(["", words["round"]]), *season.drivers]]
    for name, race in zip(round_names(season, dice), season.rounds, strict=True):
        own = (
            mark(race.get(d)) if cells == "places" else season.points(d, race)
            for d in season.drivers
        )
        rows.append([name, *own])
    if dice.random() < 0.5:
        rows.append([words["total"], *map(season.total, season.drivers)])
    return rows, cells


def _cars(season, race, dice, words, keys, mark):
    grid = dice.sample(range(1, len(race) + 1), len(race))
    for (name, place), slot in zip(race.items(), grid, strict=True):
        cells = {"driver": name, "team": season.teams.get(name), "place": mark(place)}
        cells |= {
            "points": season.points(name, race),
            "qualifying": slot,
            "car": 11 + NAMES.index(name),
        }
        yield [cells[key] for key in keys]


def _car_columns(season, dice):
    keys = dice.choice(
        [
            ["place", "driver"],
            ["driver", "place"],
            ["place", "driver", "points"],
            ["driver", "points"],
        ]
    )
    keys[keys.index("driver") + 1 : 0] = ["team"] * bool(season.teams)
    return keys + dice.choice([[], [], ["qualifying"], ["car"]])


def row_a_car(season, dice, words):
    keys, mark = _car_columns(season, dice), marker(dice)
    rounds = dice.choice([CIRCUITS, range(1, 7)])
    rows = [[words[key] for key in ("round", *keys)]]
    for name, race in zip(rounds, season.rounds, strict=False):
        rows += ([name, *car] for car in _cars(season, race, dice, words, keys, mark))
    return rows, "places" if "place" in keys else "points"


def table_a_race(season, dice, words):
    keys, mark, rows = _car_columns(season, dice), marker(dice), []
    title = dice.choice(["{circuit}", "{word} {number}", "{word} {number} - {circuit}"])
    for number, (circuit, race) in enumerate(zip(CIRCUITS, season.rounds, strict=False), start=1):
        rows += [[title.format(circuit=circuit, word=words["round"], number=number)]]
        rows += [[words[key] for key in keys], *_cars(season, race, dice, words, keys, mark), []]
    return rows, "places" if "place" in keys else "points"


def names_in_cells(season, dice, words):
    season.teams = {}
    season.rounds = [{d: n for d, n in race.items() if n != "DNF"} for race in season.rounds]
    season.drivers = [
        name for name in season.drivers if any(name in race for race in season.rounds)
    ]
    size, names = max(map(len, season.rounds)), round_names(season, dice)
    rows = [
        [
            words["round"],
            *(dice.choice(["{}.", "P{}"]).format(1).replace("1", str(n + 1)) for n in range(size)),
        ]
    ]
    rows += (
        [name, *race, *[""] * (size - len(race))]
        for name, race in zip(names, season.rounds, strict=True)
    )
    if dice.random() < 0.5:
        rows = [
            [words["place"], *names],
            *([n, *row[1:]] for n, row in enumerate(list(zip(*rows, strict=True))[1:], 1)),
        ]
    return rows, "places"
