"""The connection. No test here can reach anything but its own receiver: see conftest.py."""

import shutil
import ssl
import subprocess
import threading
import time
from ipaddress import ip_network

import pytest

from clubsite.webhooks import posting
from clubsite.webhooks.targets import check_target, may_connect_to, read_target
from tests.club import refused
from tests.clubsite.webhooks.receiver import Receiver, run_jobs, serving

NOT_PUBLIC = [
    *("127.0.0.1", "127.8.8.8", "0.0.0.0", "10.1.2.3", "172.16.0.9", "192.168.1.20"),
    *("169.254.7.7", "100.64.0.9", "192.0.0.77", "198.18.0.1", "224.0.0.9", "255.255.255.255"),
    *("::1", "::", "fe80::1%1", "fd12::1", "fec0::1", "ff0e::1", "2001:db8::1", "2001::1"),
    *("::ffff:127.0.0.1", "::ffff:10.1.2.3", "::10.1.2.3", "64:ff9b::10.1.2.3", "2002:a01:203::1"),
]


def outcome(url):
    try:
        return posting.post(read_target(url), {}, b"{}").status
    except posting.NoResponse as failure:
        return failure.problem


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_a_name_that_leads_to_no_public_address_is_never_dialled(network, address):
    network.names["club.invalid"] = [address]
    assert (outcome("https://club.invalid/"), network.dialled) == ("not_public", [])


def test_public_addresses_are_allowed_in_every_form():
    forms = ("44.3.2.1", "::ffff:44.3.2.1", "64:ff9b::44.3.2.1", "2a00::1")
    assert all(map(may_connect_to, forms))


def test_the_operator_allows_a_network_and_no_more(settings):
    settings.WEBHOOK_NETWORKS = [ip_network("192.168.1.0/24")]
    asked = ("192.168.1.20", "::ffff:192.168.1.20", "192.168.2.20", "127.0.0.1")
    assert list(map(may_connect_to, asked)) == [True, True, False, False]


def test_the_name_is_looked_up_once_and_only_what_was_judged_is_dialled(network, receiver):
    network.names["club.invalid"] = ["10.1.2.3", "127.0.0.1"]
    assert outcome(f"http://club.invalid:{receiver.server_port}/é?a=b#c") == 204
    assert (network.looked_up, network.dialled) == (["club.invalid"], ["127.0.0.1"])
    [request] = receiver.requests
    assert (request.path, request.headers["Host"]) == (
        "/%C3%A9?a=b",
        f"club.invalid:{receiver.server_port}",
    )


@pytest.mark.slow
def test_an_address_allowed_when_it_was_saved_is_judged_again(club, webhook, network, settings):
    settings.WEBHOOK_NETWORKS = []
    club.publish(1, "Ana")
    run_jobs()
    assert ({each.problem for each in webhook.deliveries.all()}, network.dialled) == (
        {"not_public"},
        [],
    )


@pytest.mark.parametrize(
    ("url", "code"),
    [
        *((url, "bad_url") for url in ("club.invalid", "ftp://club.invalid/", "https://", "")),
        *(
            (f"https://{rest}", "bad_url")
            for rest in ("a:x/", "a:0", "a/b c", "a/\r\nb", "[::", "a..b")
        ),
        ("https://kim:hush@club.invalid/", "url_has_password"),
        ("https://club.invalid/" + "x" * 1000, "url_too_long"),
        *(
            (f"http://{host}/", "not_public")
            for host in ("LOCALHOST", "10.1.2.3", "[::ffff:a01:203]")
        ),
    ],
    ids=lambda value: value[:30],
)
def test_an_address_that_cannot_work_is_refused_with_no_look_up(network, url, code):
    with refused(code):
        check_target(url)
    assert network.looked_up == []


def test_a_redirect_is_not_followed(club, webhook, receiver):
    receiver.answers += [(307, {"Location": f"{receiver.url}/moved"})] * 2
    club.publish(1, "Ana")
    run_jobs()
    assert {request.path for request in receiver.requests} == {"/hush-hush"}
    assert {each.problem for each in webhook.deliveries.all()} == {"redirected"}


def test_a_proxy_in_the_environment_is_not_used(network, receiver, monkeypatch):
    for name in ("http_proxy", "all_proxy"):
        monkeypatch.setenv(name, "http://proxy.invalid")
    monkeypatch.setenv("no_proxy", "")
    assert (outcome(receiver.url), network.looked_up) == (204, ["127.0.0.1"])


def trickle(out):
    out.write(b"HTTP/1.1 200 OK\r\nSlow: ")
    while True:
        out.write(b"x")
        time.sleep(0.01)


def endless(head, filling):
    def write(out):
        out.write(head)
        while True:
            out.write(filling * 100)

    return write


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (endless(b"HTTP/1.1 200 OK\r\n\r\n", b"body"), 200),
        (endless(b"", b"HTTP/1.1 100 Continue\r\n\r\n"), "garbled"),
        (lambda out: out.write(b"Hello\r\n"), "garbled"),
        (lambda out: None, "unreachable"),
    ],
)
def test_no_answer_is_read_without_end(receiver, answer, expected):
    receiver.answers.append(answer)
    assert outcome(receiver.url) == expected


def test_the_time_limit_is_for_the_whole_answer_and_not_for_each_byte(receiver, monkeypatch):
    monkeypatch.setattr(posting, "SECONDS", 0.2)
    receiver.answers.append(trickle)
    assert outcome(receiver.url) == "timeout"


def test_a_look_up_that_fails_or_hangs_is_given_up(monkeypatch):
    assert outcome("https://club.invalid/") == "no_host"
    over = threading.Event()
    monkeypatch.setattr(posting, "SECONDS", 0.05)
    monkeypatch.setattr("socket.getaddrinfo", lambda *parts, **options: over.wait())
    try:
        assert outcome("https://club.invalid/") == "timeout"
    finally:
        over.set()


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
def test_https_checks_the_certificate_against_the_name(network, settings, monkeypatch, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=club -addext"
    names = "subjectAltName=DNS:club.invalid"
    subprocess.run(
        [*make.split(), names, "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    context, server = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), Receiver()
    context.load_cert_chain(certificate, key)
    server.socket = context.wrap_socket(server.socket, server_side=True)
    settings.WEBHOOK_NETWORKS = [ip_network("127.0.0.1")]
    network.ports.add(port := server.server_port)
    network.names |= {"club.invalid": ["127.0.0.1"], "other.invalid": ["127.0.0.1"]}
    with serving(server):
        assert outcome(f"https://club.invalid:{port}/") == "tls"
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert outcome(f"https://club.invalid:{port}/") == 204
        assert outcome(f"https://other.invalid:{port}/") == "tls"
