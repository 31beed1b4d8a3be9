"""Odyssey's client, against a server that does as each test says."""

import json
import ssl
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from odyssey.shared import GONE, SharedRealm
from scripts.odyssey_host import PASSWORD, environment, eventually, serving
from scripts.odyssey_project import GAME
from tests.harness.project import python

VIEW = {"clock": 5, "characters": [{"id": 1, "name": "Nobody", "calling": 0}], "others": []}


class Done(BaseException):
    pass


class Client(SharedRealm):
    """Its thread ends with the test."""

    is_done = False

    def converse(self):
        try:
            super().converse()
        except Done:
            self.connection.close()

    def ask(self, path, body):
        if self.is_done:
            raise Done
        return super().ask(path, body)


@contextmanager
def signing_in(url):
    client = Client(url)
    client.sign_in("Ann", PASSWORD)
    try:
        yield client
    finally:
        client.is_done = True
        client.sign_in("", "")


@contextmanager
def pretending(answers):
    """`answers` has a status and a body for each path. It gives the address, and the paths that were asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            asked.append(self.path)
            status, body = answers[self.path]() if callable(answers[self.path]) else answers[self.path]
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", asked
        finally:
            server.shutdown()


@pytest.mark.parametrize(
    "address",
    ["http://example.invalid", "http://localhost.invalid", "http://127.0.0.1.invalid", "http://localhost@example.invalid",
     "http://localhost:80@example.invalid", "localhost:8013", "https://ann:secret@example.invalid", "--help", ""],
)  # fmt: skip
def test_an_address_that_is_neither_https_nor_loopback_is_refused(address):
    with pytest.raises(SystemExit, match=r"^Use https://HOST or http://localhost:PORT$"):
        SharedRealm(address)


def test_a_password_follows_no_redirect_and_goes_to_no_proxy(monkeypatch):
    with pretending({}) as (proxy, proxied), pretending({"/sessions": (307, b"")}) as (url, asked):
        monkeypatch.setenv("http_proxy", proxy)
        monkeypatch.setenv("no_proxy", "")
        with signing_in(url) as client:
            eventually(lambda: client.notice == GONE, "it give up")
    assert (asked, proxied) == (["/sessions"], [])


@pytest.mark.fresh_processes
def test_https_works_only_with_a_certificate_that_is_trusted(tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=odyssey"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *names], check=True, capture_output=True)
    with serving(tmp_path / "world.sqlite3", "--certificate", certificate, "--key", key) as server:
        with signing_in(server.url) as client:
            eventually(lambda: client.notice == GONE, "it give up")
        monkeypatch.setenv(ssl.get_default_verify_paths().openssl_cafile_env, str(certificate))
        with signing_in(server.url) as client:
            eventually(lambda: not client.needs_password, "it sign in")


def test_the_game_goes_on_while_the_server_keeps_it_waiting():
    release = threading.Event()
    answers = {"/sessions": lambda: release.wait() and (201, {"token": "t"}), "/view": (200, VIEW)}
    with pretending(answers | {"/characters": (201, {})}) as (url, asked), signing_in(url) as client:
        eventually(lambda: asked, "the request")
        client.tick()
        client.create("Nobody", 0)
        release.set()
        eventually(lambda: "/characters" in asked, "the next request")


def test_it_says_what_is_wrong_recovers_and_asks_again_for_the_password():
    answers = {"/sessions": (201, {"token": "t"}), "/view": (200, VIEW), "/characters": (409, {"detail": "Full"})}
    with pretending(answers) as (url, _), signing_in(url) as client:
        eventually(lambda: client.heroes, "a hero")
        answers["/view"] = 502, b"<html>"
        eventually(lambda: client.notice == GONE, "the notice")
        answers["/view"] = 200, VIEW
        eventually(lambda: not client.notice, "the notice go")
        client.create("Nobody", 0)
        eventually(lambda: client.notice == "Full", "the refusal")
        answers["/view"] = 401, {"detail": "Sign in again"}
        eventually(lambda: client.needs_password, "the question")


@pytest.mark.parametrize("answer", [(201, {"token": 5}), (201, []), (400, {"detail": ["x"]}), (201, b"[" * 10**5)])
def test_nonsense_for_a_token_counts_as_no_server(answer):
    with pretending({"/sessions": answer}) as (url, _), signing_in(url) as client:
        eventually(lambda: client.notice == GONE, "the notice")
        assert (client.token, client.needs_password) == ("", True)


@pytest.mark.fresh_processes
def test_whatever_a_server_says_of_the_world_is_refused_or_can_be_drawn():
    result = python(Path(__file__).with_name("draw_nonsense.py"), env=environment(), cwd=GAME)
    assert result.returncode == 0, result.stderr
    drawn, refused = map(int, result.stdout.split())
    assert min(drawn, refused) > 100
