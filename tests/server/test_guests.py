"""Guests at the gate, and on the real server."""

import io
import os
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.routing import Route, WebSocketRoute
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect
from streamlit.proto.BackMsg_pb2 import BackMsg
from websockets.exceptions import ConnectionClosed

from app import PAGES
from keyx.analyses.review.study import LINK_ORIGIN_HEADER
from keyx.app.server.access import access_for
from keyx.app.server.classroom import Classroom
from keyx.app.server.gate import Gate
from keyx.app.visitor import WORKSPACE_HEADER
from keyx.engine.pipeline.samples import sample_corpus
from keyx.storage.workspace import Workspace, guest_limits
from keyx.storage.workspace.guest_links import GuestLinks
from keyx.storage.workspace.studies import Studies
from keyx.support.paths import owners_home
from tests.browser.harness import Server
from tests.owner import owners_workspace
from tests.review.examples import example_study
from tests.server.visitor import Visitor

ADDRESS, STREAM = "http://127.0.0.1:8501", "ws://127.0.0.1:8501/_stcore/stream"
RERUN = BackMsg(rerun_script={"page_name": "graph"}).SerializeToString()


async def stream(socket):
    """Says whose workspace is in use, and sends back each message that reaches it."""
    await socket.accept()
    await socket.send_text(os.fsdecode(bytes.fromhex(socket.headers[WORKSPACE_HEADER])))
    async for message in socket.iter_bytes():
        await socket.send_bytes(message)


def told(request):
    return PlainTextResponse(request.headers[WORKSPACE_HEADER] + request.headers[LINK_ORIGIN_HEADER])


def started():
    """A server with a new secret, in front of a stand-in for the pages."""
    access = access_for("0.0.0.0", 8501, None, owners_home())
    routes = [WebSocketRoute("/{path:path}", stream), Route("/{path:path}", told, methods=["GET", "PUT"])]
    return Starlette(
        routes=routes, middleware=[Middleware(Gate, access=lambda: access, home=owners_home())]
    ), access


@pytest.fixture
def link():
    return GuestLinks(owners_home()).create(["sample"])


@pytest.fixture
def client(link):
    with TestClient(started()[0], ADDRESS) as entered:
        assert entered.get(f"/g/{link.token}").url == f"{ADDRESS}/?corpus=sample"
        yield entered


def home_of(client, **headers):
    with client.websocket_connect(STREAM, headers=headers) as socket:
        return socket.receive_text()


def test_a_guest_keeps_a_workspace_of_their_own_until_the_server_stops(link, keyx_home):
    app, access = started()
    with TestClient(app, ADDRESS) as client:
        client.get(f"/g/{link.token}")
        first = home_of(client)
        client.get(f"/g/{link.token}")
        assert home_of(client, **{WORKSPACE_HEADER: ""}) == first and not first.startswith(str(keyx_home))
        client.cookies.clear()
        client.get(f"/g/{link.token}")
        assert home_of(client) not in ("", first)
        client.get(f"/?token={access.secret}")
        assert home_of(client) == str(keyx_home)
        folder = Path(first).parent
        assert folder.exists()
    assert not folder.exists()


def test_a_link_opens_on_the_first_of_its_corpora_that_is_left(client):
    corpora = owners_workspace().corpora
    first, second = (corpora.add(name, sample_corpus().documents[:1]) for name in ("First", "Second"))
    link = GuestLinks(owners_home()).create([first, second])
    corpora.delete(first)
    assert client.get(f"/g/{link.token}").url == f"{ADDRESS}/?corpus={second}"


def test_a_link_outlasts_a_restart_and_ends_when_it_is_revoked(client, link):
    with TestClient(started()[0], ADDRESS, cookies=client.cookies) as later:
        with later.websocket_connect(STREAM) as socket:
            assert socket.receive_text()
            GuestLinks(owners_home()).revoke(link.id)
            socket.send_bytes(RERUN)
            with pytest.raises(WebSocketDisconnect):
                socket.receive_bytes()
        assert [later.get(path).status_code for path in ("/", f"/g/{link.token}")] == [403, 404]
        with pytest.raises(WebSocketDisconnect):
            home_of(later)


def test_a_guest_gets_the_pages_and_no_other_route(client):
    assert client.get("/graph", headers={LINK_ORIGIN_HEADER: "x", WORKSPACE_HEADER: "00"}).text == ""
    assert {client.get(path).status_code for path in ("/_stcore/health", "/keyx/plotly.min.js")} == {200}
    assert {client.get(path).status_code for path in ("/media/a.csv", "/_stcore/metrics")} == {403}
    assert client.put("/graph").status_code == 403


def test_only_the_pages_messages_pass(client):
    with client.websocket_connect(STREAM) as socket:
        socket.receive_text()
        for message in (BackMsg(clear_cache=True), BackMsg(backend_operation_request={"install_skills": {}})):
            socket.send_bytes(message.SerializeToString())
        socket.send_bytes(RERUN)
        assert socket.receive_bytes() == RERUN


def test_uploads_tabs_and_guests_have_limits(client, link, monkeypatch):
    for name, limit in {"FILE_MB": 1, "UPLOADED_MB": 3, "TABS": 1, "GUESTS": 1}.items():
        monkeypatch.setattr(guest_limits, name, limit)
    with client.websocket_connect(STREAM):
        sizes = (2_000_001, 1_900_000, 1_900_000)
        answers = [client.put("/_stcore/upload_file/a/b", content=b"x" * size).status_code for size in sizes]
        assert answers == [413, 200, 413]
        with pytest.raises(WebSocketDisconnect):
            home_of(client)
    assert client.get(f"/g/{link.token}").status_code == 200
    client.cookies.clear()
    assert "is full" in client.get(f"/g/{link.token}").text


def test_a_seated_guest_gets_the_new_reading_that_the_link_opens_on(client, link):
    workspace, home = owners_workspace(), home_of(client)
    again = workspace.corpora.add("Read again", sample_corpus().documents[:2])
    GuestLinks(workspace.home).share_in_place_of(link.corpora[0], again)
    with client.websocket_connect(STREAM) as socket:
        assert socket.receive_text() == home
        socket.send_bytes(RERUN)
        assert socket.receive_bytes() == RERUN
    assert Workspace(Path(home)).corpora.entry(again).name == "Read again"


def test_a_revoked_links_texts_are_deleted_and_no_others(link):
    room = Classroom(owners_home())
    guests = room.seat(link, "one"), room.seat(GuestLinks(owners_home()).create(["sample"]), "two")
    for guest in guests:
        guest.catch_up(owners_home(), guest.link)
    room.tidy(lambda each: each != link)
    assert [guest.home.exists() for guest in guests] == [False, True]
    room.close()


@pytest.mark.slow
def test_a_guest_has_every_exploring_page_and_nothing_of_the_owners(keyx_home):
    corpus, corpora = sample_corpus(), owners_workspace().corpora
    shared, private = (corpora.add(name, corpus.documents, fitted=corpus) for name in ("Shared", "Unshared"))
    Studies(owners_home()).create(example_study(), ["Reviewer 1"], 1)
    link = GuestLinks(owners_home()).create([shared])
    with (
        Server(keyx_home, "--public-url", "https://keyx.example.org") as server,
        Visitor(f"{server.url}/?token={server.secret}") as owner,
        Visitor(f"{server.url}/g/{link.token}") as guest,
    ):
        owner.open("compare", f"corpus={private}&top=3")
        before = {path: path.read_bytes() for path in keyx_home.rglob("*") if path.is_file()}
        for title in PAGES:
            guest.open("" if title == "Start" else title.lower())
            alerts = [alert.body for alert in guest.shown("alert") if alert.format == alert.ERROR]
            assert not guest.shown("exception") and len(alerts) == (title == "Review"), title
            assert not any(secret in str(guest.elements) for secret in ("Unshared", "Reviewer 1", "Invite"))
        guest.open("compare", f"corpus={private}")
        assert "not in the workspace" in guest.shown("alert")[0].body
        own_file, owners_file = guest.download("Markdown"), owner.download("Markdown")
        assert [guest.http.get(path).status_code for path in (own_file, owners_file)] == [200, 403]
        assert owner.http.get(owners_file).status_code == 200
        assert {path: path.read_bytes() for path in keyx_home.rglob("*") if path.is_file()} == before

        corpora.rename(shared, "Renamed")
        assert "Renamed" in guest.open("graph").shown("selectbox")[0].options
        GuestLinks(owners_home()).revoke(link.id)
        with pytest.raises(ConnectionClosed):
            guest.open("graph")


def unpacked(content):
    """A download's bytes, and those of its members if it is a workbook or another ZIP."""
    if not content.startswith(b"PK"):
        return content
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def all_that_is_shown(visitor, corpus_id):
    """Every page and tab that has columns, with every download on it."""
    places = [
        *(("" if title == "Start" else title.lower(), "") for title in PAGES),
        ("documents", "&reading=1"),
        *(("concepts", f"&concepts-tab={tab}") for tab in ("List", "Rising+and+falling", "Two+groups")),
    ]
    seen = b""
    for page, query in places:
        visitor.open(page, f"corpus={corpus_id}{query}")
        if page == "salience":
            visitor.click("Take it away")
        assert not visitor.shown("exception"), page
        seen += b"".join(element.SerializeToString() for element in visitor.elements)
        for label in {button.label for button in visitor.shown("download_button")}:
            path = visitor.download(label)
            assert path, (page, label)
            seen += unpacked(visitor.http.get(path).raise_for_status().content)
    return seen


@pytest.mark.slow
def test_no_page_or_download_gives_a_guest_an_unticked_column_that_the_owner_has_seen(keyx_home):
    corpus = sample_corpus()
    documents = [
        replace(
            each, metadata={"Hometown": f"Hushville{n % 2}", "Year": str(1851 + n % 9), "Team": f"T{n % 3}"}
        )
        for n, each in enumerate(corpus.documents)
    ]
    shared = owners_workspace().corpora.add("Survey", documents, fitted=corpus)
    link = GuestLinks(keyx_home).create([shared], {shared: ["Team"]})
    with (
        Server(keyx_home) as server,
        Visitor(f"{server.url}/?token={server.secret}") as owner,
        Visitor(f"{server.url}/g/{link.token}") as guest,
    ):
        owners, guests = (all_that_is_shown(visitor, shared) for visitor in (owner, guest))
    words = (b"Hometown", b"Hushville", b'["Year", "185', b'["Team", "T')
    assert [word in owners for word in words] == [True] * 4
    assert [word in guests for word in words] == [False, False, False, True]
