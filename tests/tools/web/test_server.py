import json
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest


def connect(server):
    return socket.create_connection((urlsplit(server).hostname, urlsplit(server).port), 60)


def finish(client, rest):
    with client:
        client.sendall(rest.encode())
        head, body = client.makefile("rb").read().split(b"\r\n\r\n", 1)
    return int(head.split()[1]), json.loads(body)


def get(server, target):
    return finish(connect(server), f"GET {target} HTTP/1.0\r\n\r\n")


def test_the_api_answers_as_the_commands_do(posdb, ttt, server):
    assert server.startswith("http://127.0.0.1:")
    assert get(server, "/api/query?table=ttt&position=b2+b%31") == (
        200, posdb.json("query", ttt, "b2 b1", "--moves"))
    assert get(server, "/api/query?table=ttt&position=b2+pass&to_move=auto") == (
        200, posdb.json("query", ttt, "b2 pass", "--moves", "--to-move", "left"))
    tables = get(server, "/api/tables")[1]
    assert tables[0] == {"name": "ttt", **posdb.json("info", ttt)} and len(tables) == 7


@pytest.mark.parametrize("request_text, status", [
    ("GET /api/query?table=ttt HTTP/1.0", 400),
    ("GET /api/query?table=ttt&position=XX HTTP/1.0", 400),
    ("GET /api/query?table=ttt&position=%zz HTTP/1.0", 400),
    ("GET /api/query?table=ttt.posdb&position=start HTTP/1.0", 404),
    ("GET /ttt.posdb HTTP/1.0", 404), ("GET /../odd.txt HTTP/1.0", 404),
    ("DELETE /api/tables HTTP/1.0", 405), ("hello", 400),
    ("GET /?" + "x" * 100_000 + " HTTP/1.0", 414), ("GET / HTTP/1.1\r\nConnection: close", 400),
    ("GET / HTTP/1.0\r\nHost: localhost\r\nHost: localhost", 400),
    ("GET / HTTP/1.0\r\nHost: localhost.example:80", 403),
    ("GET http://other.example/ HTTP/1.0\r\nHost: localhost", 403),
    ("GET / HTTP/1.0" + "\r\nA: b" * 20_000, 431),
    ("POST / HTTP/1.0\r\nContent-Length: 999999999", 413)], ids=range(15))
def test_a_bad_request_gets_a_reason(server, request_text, status):
    found, body = finish(connect(server), request_text + "\r\n\r\n")
    assert found == status and body["error"]


@pytest.mark.parametrize("host", ["localhost:1", "[::1]:80", "127.0.0.1", "Tables.example"])
def test_a_target_may_be_a_whole_address(server, host):
    with connect(server) as client:
        client.sendall(f"GET http://{host}/api/tables HTTP/1.0\r\nHost: x\r\n\r\n".encode())
        head = client.makefile().read()
    assert " 200 " in head and re.search(r"\nDate: \w{3}, \d\d \w{3} \d{4} [\d:]{8} GMT\n", head)


def test_many_clients_at_once(server):
    clients = [connect(server) for _ in range(64)]
    for client in clients:
        client.sendall(b"GET /api/query?table=hex:4&")
    assert finish(clients.pop(), "position=d1 HTTP/1.0\r\n\r\n")[1]["class"] == "L"
    with ThreadPoolExecutor(32) as pool:
        answers = pool.map(lambda client: finish(client, "position=a1 HTTP/1.0\r\n\r\n"), clients)
        assert {body["class"] for _, body in answers} == {"N"}


def test_a_port_in_use_is_named(posdb, ttt, server):
    port = str(urlsplit(server).port)
    assert port in posdb("serve", ttt, "--port", port, status=1).stderr
