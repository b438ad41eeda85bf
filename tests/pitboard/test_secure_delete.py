import sqlite3
from contextlib import closing

from pitboard import settings


def test_sqlite_overwrites_what_is_deleted_even_where_that_is_not_its_default():
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("PRAGMA secure_delete=OFF")
        database.executescript(settings._SQLITE_OPTIONS["init_command"])
        assert database.execute("PRAGMA secure_delete").fetchone() == (1,)
