import re
import subprocess
from ipaddress import ip_network

import psycopg
import pytest

from pitboard.environment import VARIABLES, BadSettings, Environment, read_environment
from tests.servers import MANAGE, ROOT, environment, postgres, postgres_programs


def faults(**variables):
    with pytest.raises(BadSettings) as caught:
        read_environment(variables)
    return str(caught.value).splitlines()[1:]


def test_an_empty_variable_is_one_that_is_not_set():
    assert read_environment(dict.fromkeys(VARIABLES, " ")) == Environment()


def test_values_are_read_as_people_write_them():
    read = read_environment(
        {
            "DATABASE_URL": "postgres://kim:a%2Fb%40c@db/club",
            "PITBOARD_ADDRESS": "HTTPS://League.example.org:8443/",
            "PITBOARD_ALLOWED_HOSTS": ".example.org, [::1] *",
            "PITBOARD_WEBHOOK_NETWORKS": "10.0.0.7/24",
            "PITBOARD_DEBUG": "No",
            "PITBOARD_PROXIES": "2",
        }
    )
    assert (read.database["PASSWORD"], read.database["NAME"]) == ("a/b@c", "club")
    assert (read.address, read.is_secure) == ("https://league.example.org:8443", True)
    assert read.allowed_hosts == (".example.org", "[::1]", "*")
    assert read.webhook_networks == (ip_network("10.0.0.0/24"),)
    assert (read.debug, read.proxies) == (False, 2)


@pytest.mark.parametrize(
    ("name", "value", "saying"),
    [
        ("DATABASE_URL", "mysql://kim:hunter2@db/club", "postgres://user:password@host/name"),
        ("DATABASE_URL", "postgres://kim:hunter2@db", "postgres://user:password@host/name"),
        ("DATABASE_URL", "postgres://kim:hunter2/x@db/club", "%2F"),
        ("DATABASE_URL", "postgres://kim:12/hunter2@db/club", "%2F"),
        ("DATABASE_URL", "sqlite://", "sqlite:////path/to/file"),
        ("REDIS_URL", "redis://:hunter2@cache:port/0", "redis://host:6379/0"),
        ("REDIS_URL", "redis://:hunter2@cache/jobs", "redis://host:6379/0"),
        ("PITBOARD_ADDRESS", "league.example.org", "https://league.example.org"),
        ("PITBOARD_ADDRESS", "https://example.org/league", "with no path"),
        ("PITBOARD_ADDRESS", "https://a.example.org,b.example.org", "must be like"),
        ("PITBOARD_ADDRESS", "https://example.org:99999", "must be like"),
        ("PITBOARD_ADDRESS", "https://formule-dé.example", "xn--"),
        ("PITBOARD_ADDRESS", "https://kim:hunter2@example.org", "“…@example.org”"),
        ("PITBOARD_ALLOWED_HOSTS", "example.org:8000", "no scheme, port or path"),
        ("PITBOARD_PROXIES", "-1", "from 0 to 5, not “-1”"),
        ("PITBOARD_SECRET_KEY", "hunter2", "at least 50"),
        ("PITBOARD_SECRET_KEY", "ab" * 40, "random"),
        ("PITBOARD_SMTP_HOST", "smtp://kim:hunter2@mail", "host names"),
        ("PITBOARD_SMTP_HOST", "*", "host names"),
        ("PITBOARD_SMTP_PORT", "65536", "from 1 to 65535"),
        ("PITBOARD_MAIL_FROM", "Harbour Club", "an email address"),
        ("PITBOARD_API_RATE", "3,000", "a whole number"),
        ("PITBOARD_WEBHOOK_NETWORKS", "10.0.0.0/24 printer", "not “printer”"),
        ("PITBOARD_BACKUPS_KEPT", "all", "a whole number"),
        ("PITBOARD_DEBUG", "maybe", "1 or 0"),
        ("PITBOARD_SMTP_PASWORD", "hunter2", "Did you mean PITBOARD_SMTP_PASSWORD?"),
        ("PITBOARD_REDIS_URL", "redis://:hunter2@cache", "Did you mean REDIS_URL?"),
    ],
)
def test_a_bad_value_is_named_with_what_is_wanted_and_without_its_password(name, value, saying):
    (fault,) = faults(**{name: value})
    assert fault.startswith(f"{name} ")
    assert saying in fault
    assert "hunter2" not in fault


@pytest.mark.parametrize(
    "name", ["PITBOARD_SERVICE_HOST", "PITBOARD_PORT", "PITBOARD_TEST_DATABASE_URL"]
)
def test_names_that_a_platform_or_the_tests_set_are_left_alone(name):
    assert read_environment({name: "anything"}) == Environment()


def test_debug_is_refused_on_an_https_site():
    (fault,) = faults(PITBOARD_DEBUG="1", PITBOARD_ADDRESS="https://league.example.org")
    assert fault.startswith("PITBOARD_DEBUG would show secrets")


@pytest.mark.slow
@pytest.mark.parametrize("command", ["serve", "migrate", "web"])
def test_a_command_stops_with_every_fault_and_no_traceback(tmp_path, command):
    env = environment(tmp_path, DATABASE_URL="postgres://kim:hunter2/x@db/a", PITBOARD_PROXIES="x")
    done = subprocess.run(
        [*MANAGE, command], env=env, capture_output=True, encoding="utf-8", check=False, timeout=60
    )
    assert (done.returncode, done.stdout) == (1, "")
    first, *rest = done.stderr.splitlines()
    assert first == "Pitboard cannot start."
    assert [line.split()[0] for line in rest] == ["DATABASE_URL", "PITBOARD_PROXIES"]
    assert "hunter2" not in done.stderr


def test_the_guide_lists_every_variable_and_no_other():
    guide = (ROOT / "docs" / "operating.md").read_text("utf-8")
    table = guide.partition("\n## Settings\n")[2].partition("\n#")[0]
    assert re.findall(r"(?m)^\| `(\w+)` \|", table) == VARIABLES


def test_settings_that_cannot_work_together_are_refused():
    (loop,) = faults(PITBOARD_ADDRESS="https://example.org", PITBOARD_PROXIES="0")
    assert loop.startswith("PITBOARD_PROXIES cannot be 0")
    mail = {"PITBOARD_SMTP_HOST": "mail.example.org", "PITBOARD_SMTP_USER": "apikey"}
    assert faults(**mail)[0].startswith("PITBOARD_MAIL_FROM is needed")
    assert read_environment(mail | {"PITBOARD_MAIL_FROM": "kim@example.org"}).smtp_user == "apikey"


@pytest.mark.slow
@pytest.mark.skipif(not postgres_programs(), reason="PostgreSQL is not installed")
def test_a_database_that_will_not_do_is_named_in_one_message(tmp_path):
    with postgres() as url:
        with psycopg.connect(url, autocommit=True) as server:
            server.execute("CREATE DATABASE plain ENCODING 'SQL_ASCII' TEMPLATE template0")
        host = url.rpartition("/")[0]
        for address, saying in {
            f"{host}/absent": '"absent" does not exist',
            f"{url}?sslmod=require": "sslmod",
            f"{host}/plain": "encoding is not UTF8",
        }.items():
            env = environment(tmp_path, DATABASE_URL=address)
            done = subprocess.run(
                [*MANAGE, "migrate"], env=env, capture_output=True, text=True, check=False
            )
            assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
            assert saying in done.stderr
