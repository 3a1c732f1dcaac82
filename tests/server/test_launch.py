"""The real command."""

import queue
import socket
from pathlib import Path
from urllib.request import url2pathname

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from keyx.app.server import launch
from keyx.cli import main
from tests.browser.harness import Server


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as other:
        yield other.getsockname()[1]


def test_a_named_port_that_is_taken_is_an_error(taken_port, capsys):
    assert main(["--no-browser", "--port", str(taken_port)]) == 1
    assert f"Port {taken_port} is in use" in capsys.readouterr().err


def test_the_usual_port_gives_way_to_the_next(taken_port, monkeypatch):
    monkeypatch.setattr(launch, "USUAL_PORTS", range(taken_port, taken_port + 50))
    with launch.listen("127.0.0.1", None) as listener:
        assert listener.getsockname()[1] > taken_port


def test_the_browser_gets_the_token_by_a_private_file_that_then_goes(monkeypatch):
    opened = queue.Queue()
    monkeypatch.setattr("webbrowser.open", opened.put)
    with launch.browser_at("http://127.0.0.1:8501/?token=hush"):
        argument = opened.get(timeout=60)
        page = Path(url2pathname(argument.removeprefix("file://")))
        assert "hush" not in argument and page.stat().st_mode & 0o777 == 0o600
        assert "url=http://127.0.0.1:8501/?token=hush" in page.read_text(encoding="utf-8")
    assert not page.exists()


def test_behind_a_proxy_the_printed_secret_guards_pages_files_and_streamlits_socket(keyx_home):
    paths = ["/", "/_stcore/health", "/keyx/vis/vis-network.min.js", "/keyx/vis/vis-network.css"]
    with (
        Server(keyx_home, "--public-url", "https://keyx.example.org") as server,
        httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client,
    ):
        stream = f"ws://127.0.0.1:{server.port}/_stcore/stream"
        assert f"https://keyx.example.org/?token={server.secret}" in server.log
        assert {client.get(path).status_code for path in paths} == {403}
        with pytest.raises(InvalidStatus):
            connect(stream, proxy=None, open_timeout=60)
        client.get(f"/?token={server.secret}")
        assert {client.get(path).status_code for path in paths} == {200}
        cookies = "; ".join(map("=".join, client.cookies.items()))
        headers = {"Cookie": cookies, "Origin": "https://keyx.example.org"}
        with connect(stream, additional_headers=headers, proxy=None, open_timeout=60) as opened:
            assert opened.response.status_code == 101
