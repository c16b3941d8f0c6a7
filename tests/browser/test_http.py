"""Talks to the server over real sockets on loopback, well and badly."""

import http.client
import json
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from jsonschema import Draft202012Validator
from program import prognosa, serving

BODY = json.dumps(
    {"patient": {"at": 0, "values": {"age": 70}, "measurements": [{"name": "albumin", "value": 3, "time": 0}]}}
)
JSON = {"Content-Type": "application/json"}
POST = b"POST /models/m/predict HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("http")
    prognosa(made, "simulate", "lung", "c", "--extracted-on", "today")
    prognosa(made, "fit", "landmark", "c", "--terms", "age + albumin", "--at", "0:6m:3m", "-o", "m.model")
    return made


@pytest.fixture(scope="module")
def link(folder):
    with serving(folder, "m.model", "--cohort", "c") as made:
        yield urlsplit(made)


def ask(link, path, body=None, headers=JSON, context=None):
    connection = (
        http.client.HTTPSConnection(link.netloc, context=context)
        if context
        else http.client.HTTPConnection(link.netloc)
    )
    connection.timeout = 5
    connection.request("GET" if body is None else "POST", path, body, headers)
    with connection.getresponse() as response:
        return response.status, json.loads(response.read())


def connect(link):
    return socket.create_connection((link.hostname, link.port), timeout=20)


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"\x16\x03\x01 not http\r\n\r\n", 400),
        (POST + b"Content-Length: -1\r\n\r\n", 400),
        (POST + b"Content-Length: 2\r\nContent-Length: 3\r\n\r\n{}", 400),
        (POST + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n", 400),
        (POST + b'Content-Length: 5\r\n\r\n{"a":', 400),
        (POST + b"Content-Length: 100000\r\n\r\n" + b"[" * 100_000, 400),
        (POST + b"Content-Length: 5000000\r\n\r\n" + b" " * 5_000_000, 413),
        (POST + b"Transfer-Encoding: chunked\r\n\r\n500000\r\n" + b" " * 5_000_000, 413),
        (POST + b"X: " + b"x" * 20_000 + b"\r\n\r\n", 431),
        (b"GET /health HTTP/1.1\r\n\r\n", 403),
        (b"GET /../../etc/passwd HTTP/1.1\r\nHost: localhost\r\n\r\n", 404),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_request_is_refused_and_the_next_is_served(link, sent, status):
    with connect(link) as client:
        client.sendall(sent)
        assert client.recv(4096).startswith(b"HTTP/1.1 %d " % status)
    assert ask(link, "/models/m/predict", BODY)[0] == 200


def test_slow_clients_are_cut_off_while_others_are_served(link):
    with ExitStack() as stack:
        for _ in range(600):  # more than it keeps
            stack.enter_context(connect(link)).sendall(POST)
        dripping = stack.enter_context(connect(link))
        dripping.sendall(POST + b"Content-Length: 1000\r\n\r\n")
        with pytest.raises(ConnectionError):
            for _ in range(100):
                assert ask(link, "/models/m/predict", BODY)[0] == 200
                dripping.sendall(b" ")
                time.sleep(0.2)


def test_answers_fit_their_description(link):
    description = ask(link, "/openapi.json")[1]
    patient = {"resourceType": "Patient", "id": "1"}
    hook = {
        "hook": "patient-view",
        "hookInstance": "a",
        "context": {"patientId": "1"},
        "prefetch": {"patient": patient, "observations": None},
    }
    headers = JSON | {"Authorization": "Bearer " + link.fragment.removeprefix("token=")}
    for path, operations in description["paths"].items():
        [(method, operation)] = operations.items()
        body = None if method == "get" else json.dumps(hook) if path.startswith("/cds") else BODY
        status, answer = ask(link, path.replace("{model}", "m"), body, headers)
        assert status == 200, answer
        for part, value in [
            (operation["responses"]["200"], answer),
            (operation.get("requestBody"), body and json.loads(body)),
        ]:
            if part:
                Draft202012Validator(description | part["content"]["application/json"]["schema"]).validate(value)


def test_tls_and_a_token_file(folder, tmp_path):
    certificate, key, token = (tmp_path / name for name in ("certificate.pem", "key.pem", "token"))
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        [f"{sys.prefix}/bin/openssl", *request.split(), "-keyout", key, "-out", certificate],
        check=True,
        capture_output=True,
    )
    token.write_text("a" * 32 + "\n")
    with serving(folder, "m.model", "--certificate", certificate, "--key", key, "--token-file", token) as secure:
        link, context = urlsplit(secure), ssl.create_default_context(cafile=certificate)
        assert (link.scheme, link.fragment) == ("https", "")
        assert ask(link, "/models/m/predict", BODY, context=context)[0] == 401
        assert ask(link, "/models/m/predict", BODY, JSON | {"Authorization": "Bearer " + "a" * 32}, context)[0] == 200


def test_an_idle_client_does_not_hold_up_the_shutdown(folder):
    with ExitStack() as clients, serving(folder, "m.model") as made:
        clients.enter_context(connect(urlsplit(made))).sendall(POST)
