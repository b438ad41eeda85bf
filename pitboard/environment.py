"""Every setting that comes from the environment. A bad one stops start-up, and says why."""

import difflib
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields
from email.utils import parseaddr
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

_SHORTEST_KEY = 50
_HOST = r"[a-z0-9_.-]+|\[[0-9a-f:.]+\]"


class BadSettings(SystemExit):
    """An exit, so that no server that imports the settings buries the message in a traceback."""


def _quoted(text: str) -> str:
    """Quote a value without what precedes its @, which in a misplaced URL may be a password."""
    return f"“…@{text.rpartition('@')[2]}”" if "@" in text else f"“{text}”"


def _whole(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (re.fullmatch(r"[0-9]{1,9}", text) and least <= int(text) <= most):
            raise ValueError(f"must be a whole number from {least} to {most}, not {_quoted(text)}")
        return int(text)

    return read


def _switch(text: str) -> bool:
    words = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
    if text.lower() not in words:
        raise ValueError(f"must be 1 or 0, not {_quoted(text)}")
    return words[text.lower()]


def _host(text: str) -> str:
    if not re.fullmatch(_HOST, text.lower()):
        raise ValueError(f"takes host names with no scheme, port or path, not {_quoted(text)}")
    return text.lower()


def _host_or_any(text: str) -> str:
    return text if text == "*" else _host(text)


def _network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        raise ValueError(
            f"takes addresses or networks, as 10.0.0.0/24, not {_quoted(text)}"
        ) from None


def _several(read: Callable[[str], object]) -> Callable[[str], tuple[object, ...]]:
    return lambda text: tuple(map(read, text.replace(",", " ").split()))


def _has_host(url: str, *schemes: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def _address(text: str) -> str:
    address = text.rstrip("/").lower()
    if not address.isascii():
        raise ValueError("must have its name in the xn-- form, as browsers send it")
    shape = rf"\w+://({_HOST})(:\d+)?"
    if not (_has_host(address, "http", "https") and re.fullmatch(shape, address)):
        raise ValueError(
            f"must be like https://league.example.org, with no path, not {_quoted(text)}"
        )
    return address


def _database(text: str) -> dict[str, Any]:
    """Parse a database's URL. Like `_redis`, it never quotes it, as it may hold a password."""
    try:
        found: dict[str, Any] = dict(dj_database_url.parse(text))
    except ValueError:
        found = {}
    engine, name = found.get("ENGINE", "").rpartition(".")[2], found.get("NAME", "")
    # The parser takes an address with no file for a database that is lost on exit.
    has_file = name != ":memory:" or name in text
    # An @ in the name is the end of a password with a / in it, which errors would then quote.
    is_sound = {"sqlite3": has_file, "postgresql": name and "@" not in name}
    if not is_sound.get(engine):
        raise ValueError(
            "must be like postgres://user:password@host/name or sqlite:////path/to/file, with any "
            "/ ? # or @ in the password written as %2F %3F %23 or %40"
        )
    return found


def _redis(text: str) -> str:
    if not (_has_host(text, "redis", "rediss") and re.fullmatch(r"(/\d*)?", urlsplit(text).path)):
        raise ValueError("must be like redis://host:6379/0")
    return text


def _key(text: str) -> str:
    if len(text) < _SHORTEST_KEY or len(set(text)) < 5:
        raise ValueError(
            f"must be at least {_SHORTEST_KEY} random characters. `openssl rand -hex 32` gives some"
        )
    return text


def _sender(text: str) -> str:
    if not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(text)[1]) or not text.isprintable():
        raise ValueError(f"must be an email address, not {_quoted(text)}")
    return text


def _from(variable: str, read: Callable[[str], object] = str, default: object = "") -> Any:
    return field(default=default, metadata={"variable": variable, "read": read})


@dataclass(frozen=True)
class Environment:
    # Read by `folders`, which is needed before there are any settings.
    folder: str = _from("PITBOARD_DATA")
    # Read by the engine, which knows nothing of these settings.
    cache: str = _from("PITBOARD_CACHE")
    database: dict[str, Any] | None = _from("DATABASE_URL", _database, None)
    redis: str = _from("REDIS_URL", _redis)
    address: str = _from("PITBOARD_ADDRESS", _address)
    allowed_hosts: tuple[str, ...] = _from("PITBOARD_ALLOWED_HOSTS", _several(_host_or_any), ())
    proxies: int | None = _from("PITBOARD_PROXIES", _whole(0, 5), None)
    secret_key: str = _from("PITBOARD_SECRET_KEY", _key)
    smtp_host: str = _from("PITBOARD_SMTP_HOST", _host)
    smtp_port: int = _from("PITBOARD_SMTP_PORT", _whole(1, 65_535), 587)
    smtp_user: str = _from("PITBOARD_SMTP_USER")
    smtp_password: str = _from("PITBOARD_SMTP_PASSWORD")
    mail_from: str = _from("PITBOARD_MAIL_FROM", _sender)
    api_rate: int = _from("PITBOARD_API_RATE", _whole(0, 100_000_000), 3_000)
    webhook_networks: tuple[IPv4Network | IPv6Network, ...] = _from(
        "PITBOARD_WEBHOOK_NETWORKS", _several(_network), ()
    )
    backups_kept: int = _from("PITBOARD_BACKUPS_KEPT", _whole(0, 10_000), 14)
    debug: bool = _from("PITBOARD_DEBUG", _switch, False)

    @property
    def is_secure(self) -> bool:
        return self.address.startswith("https://")


VARIABLES = [each.metadata["variable"] for each in fields(Environment)]


def read_environment(variables: Mapping[str, str]) -> Environment:
    """Read and check the variables. An empty one counts as unset, as Compose passes them so."""
    values, faults = {}, _misspelt(variables)
    for each in fields(Environment):
        name = each.metadata["variable"]
        try:
            if text := variables.get(name, "").strip():
                values[each.name] = each.metadata["read"](text)
        except ValueError as error:
            faults.append(f"{name} {error}.")
    environment = Environment(**values)
    faults += _clashes(environment)
    if faults:
        raise BadSettings("\n".join(["Pitboard cannot start.", *faults]))
    return environment


def _clashes(given: Environment) -> Iterator[str]:
    if given.debug and given.is_secure:
        yield "PITBOARD_DEBUG would show secrets to anyone, on a site with an https address."
    if given.proxies == 0 and given.is_secure:
        yield "PITBOARD_PROXIES cannot be 0 with an https address, since only a proxy speaks TLS."
    if given.smtp_host and given.smtp_user and "@" not in (given.mail_from or given.smtp_user):
        yield "PITBOARD_MAIL_FROM is needed, since PITBOARD_SMTP_USER is not an email address."


def _misspelt(variables: Mapping[str, str]) -> list[str]:
    """Report near misses of our names. Container platforms set other PITBOARD_ names."""
    ours = [name.removeprefix("PITBOARD_") for name in VARIABLES]
    return [
        f"{name} is not a setting. Did you mean {VARIABLES[ours.index(close[0])]}?"
        for name in sorted(variables)
        if re.match("PITBOARD_(?!TEST_)", name) and name not in VARIABLES
        if (close := difflib.get_close_matches(name.removeprefix("PITBOARD_"), ours, 1, 0.8))
    ]
