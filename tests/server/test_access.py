"""The gate and the review routes, in front of a stand-in for the pages."""

import pytest
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.routing import Route, WebSocketRoute
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from keyx.analyses.review.study import LINK_ORIGIN_HEADER
from keyx.app.server import static_routes
from keyx.app.server.access import Access, access_for
from keyx.app.server.gate import Gate
from keyx.errors import KeyxError
from keyx.storage.workspace.studies import Studies
from keyx.support.paths import owners_home
from tests.review.examples import example_study

LOCAL = Access()
PROXIED = Access(public_origin="https://keyx.example.org")
NETWORK = Access("0.0.0.0")
PATHS = [
    "/",
    "/review",
    "/_stcore/health",
    "/media/x.csv",
    "/keyx/plotly.min.js",
    "/r",
]


async def owners_socket(socket):
    await socket.accept()
    await socket.send_text("owner")


def client_of(access, address="127.0.0.1", url="http://127.0.0.1:8501"):
    """Like Streamlit, the app behind the gate answers at every path."""
    routes = [
        *static_routes(),
        WebSocketRoute("/{path:path}", owners_socket),
        Route(
            "/{path:path}", lambda request: PlainTextResponse(f"owner {request.headers[LINK_ORIGIN_HEADER]}")
        ),
    ]
    app = Starlette(routes=routes, middleware=[Middleware(Gate, access=lambda: access, home=owners_home())])
    return TestClient(app, url, client=(address, 50000))


def owner_of(access, **options):
    """A client that has the token's cookie, however it is connected."""
    client = client_of(access, **options)
    client.cookies.set("keyx-owner-8501", access.secret)
    return client


def socket_opens(client, path="/_stcore/stream", **headers):
    try:
        with client.websocket_connect(f"ws://127.0.0.1:8501{path}", headers=headers) as socket:
            return socket.receive_text() == "owner"
    except WebSocketDisconnect:
        return False


@pytest.fixture
def fieldwork():
    """Each reviewer has one document of their own."""
    return Studies(owners_home()).fieldwork(
        Studies(owners_home()).create(example_study(), ["Reviewer 1", "Reviewer 2"], 1)
    )


def answer(**changes):
    return {"id": "a", "document": 0, "question": "grade", "subject": "0", "value": "2"} | changes


def statuses(client, token):
    link = f"/r/{token}"
    got = [client.get(link + part) for part in ("", "/", "/assignment", "/page.js")]
    return {response.status_code for response in [*got, client.post(f"{link}/answers", json=[answer()])]}


def test_a_browser_on_this_computer_stays_in_across_restarts_and_the_token_does_not(keyx_home, tmp_path):
    first, second = (access_for("127.0.0.1", port, None, keyx_home) for port in (8501, 8502))
    answer = (before := client_of(first)).get(first.entrance)
    assert answer.text == "owner " and "Max-Age" in answer.history[0].headers.get_list("set-cookie")[1]
    after = client_of(second)
    assert after.get(first.entrance).status_code == 403
    after.cookies = before.cookies
    assert {after.get(path).status_code for path in PATHS} == {200} and socket_opens(after)
    assert [path.stat().st_mode & 0o777 for path in (keyx_home, *keyx_home.iterdir())] == [0o700, 0o600]

    another = client_of(access_for("127.0.0.1", 8501, None, tmp_path / "another"))
    another.cookies = before.cookies
    assert another.get("/").status_code == 403


def test_a_browser_on_another_computer_is_in_until_keyx_stops(keyx_home):
    first, second = (access_for("0.0.0.0", 8501, None, keyx_home) for _ in range(2))
    remote, local = client_of(first, "192.0.2.1"), client_of(first)
    for client in (remote, local):
        assert client.get(first.entrance).status_code == 200
        after = client_of(second, "192.0.2.1")
        after.cookies = client.cookies
        assert after.get("/").status_code == 403
    assert list(remote.cookies.values()) == [first.secret]


def test_a_workspace_that_cannot_keep_a_key_still_opens_by_the_token(tmp_path):
    (tmp_path / "file").touch()
    access = access_for("127.0.0.1", 8501, None, tmp_path / "file" / "home")
    assert client_of(access).get(access.entrance).status_code == 200


def test_a_local_server_refuses_other_names():
    assert owner_of(LOCAL).get("/", headers={"host": "other.example.org"}).status_code == 403


@pytest.mark.parametrize(
    "header",
    [
        "Forwarded",
        "X-Real-IP",
        *(f"X-Forwarded-{end}" for end in "For Host Proto Port Server Prefix Ssl".split()),
    ],
)
def test_a_proxy_is_refused_until_it_is_declared(header):
    client = owner_of(LOCAL)
    assert client.get("/", headers={header: "1"}).status_code == 403
    assert not socket_opens(client, **{header: "1"})
    assert client_of(PROXIED).get(f"/?token={PROXIED.secret}", headers={header: "1"}).status_code == 200


def test_a_local_server_refuses_other_computers_and_other_sites_pages():
    assert owner_of(LOCAL, address="192.0.2.1").get("/").status_code == 403
    assert not socket_opens(owner_of(LOCAL), origin="http://other.example.org")
    assert not socket_opens(owner_of(LOCAL), origin="http://127.0.0.1:9000")


@pytest.mark.parametrize("access", [LOCAL, PROXIED, NETWORK])
@pytest.mark.parametrize("query", ["", "?token=", "?token=wrong", "?token=é"])
def test_without_the_secret_even_loopback_gets_nothing(access, query):
    client = client_of(access)
    for path in PATHS:
        for method in ("GET", "POST", "PUT", "OPTIONS"):
            response = client.request(method, path + query)
            assert response.status_code == 403 and access.secret not in response.text
    assert not socket_opens(client)


@pytest.mark.parametrize("access", [PROXIED, NETWORK])
def test_the_secret_moves_from_the_address_to_a_cookie(access):
    client = client_of(access)
    response = client.get(f"/topics?alpha=0.2&token={access.secret}")
    assert str(response.url) == "http://127.0.0.1:8501/topics?alpha=0.2"
    assert response.text == f"owner {access.origin}" and socket_opens(client)
    assert "HttpOnly" in response.history[0].headers["set-cookie"]


def test_behind_tls_the_cookie_is_secure():
    response = client_of(PROXIED, url="https://keyx.example.org").get(f"/?token={PROXIED.secret}")
    assert response.status_code == 200 and "Secure" in response.history[0].headers["set-cookie"]


def test_each_start_has_a_long_new_secret():
    assert PROXIED.secret != NETWORK.secret and len(NETWORK.secret) >= 43


@pytest.mark.parametrize("url", ["", "keyx.example.org", "https://example.org/keyx", "https://example.org:x"])
def test_a_public_url_that_cannot_work_is_refused(url):
    with pytest.raises(KeyxError, match="--public-url"):
        access_for("127.0.0.1", 8501, url, owners_home())


def test_a_valid_link_needs_no_secret_and_opens_nothing_else(fieldwork):
    client, token = client_of(PROXIED), fieldwork.reviewers[0].token
    assert statuses(client, token) == {200}
    assert {client.get(f"{path}?token={token}").status_code for path in PATHS} == {403}
    for rest in ("_stcore/health", "%2e%2e/%2e%2e/review", "%0A/review", "page.html", "..%5Cpage.js"):
        assert client.get(f"/r/{token}/{rest}").status_code == 404
    assert not socket_opens(client, f"/r/{token}/_stcore/stream")


def test_wrong_revoked_and_replaced_links_get_nothing(fieldwork):
    client, (revoked, replaced) = client_of(PROXIED), fieldwork.reviewers
    Studies(owners_home()).revoke(revoked.id)
    Studies(owners_home()).renew(replaced.id)
    renewed = Studies(owners_home()).fieldwork(fieldwork.id).reviewers[1].token
    lapsed = [revoked.token, replaced.token, renewed[:-1], "0" * 40, "é"]
    assert all(statuses(client, token) == {404} for token in lapsed)
    assert len({client.get(f"/r/{token}").text for token in lapsed}) == 1
    assert Studies(owners_home()).fieldwork(fieldwork.id).answers == ()
    assert statuses(client, renewed) == {200}


def test_an_assignment_keeps_its_id_under_a_new_link_and_shares_it_with_no_other(fieldwork):
    def ids(study_id):
        links = [f"/r/{reviewer.token}" for reviewer in Studies(owners_home()).fieldwork(study_id).reviewers]
        return [owner_of(LOCAL).get(f"{link}/assignment").json()["id"] for link in links]

    before = ids(fieldwork.id)
    Studies(owners_home()).renew(fieldwork.reviewers[0].id)
    assert ids(fieldwork.id) == before
    Studies(owners_home()).delete(fieldwork.id)  # The next study's reviewers get these ones' numbers.
    assert (
        len({*before, *ids(Studies(owners_home()).create(example_study(), ["Reviewer 1", "Reviewer 2"], 1))})
        == 4
    )


def test_an_empty_batch_is_acknowledged(fieldwork):
    """By this the page tells a refused answer from a proxy that refuses everything."""
    response = owner_of(LOCAL).post(f"/r/{fieldwork.reviewers[0].token}/answers", json=[])
    assert response.json() == {"stored": []}


def test_a_link_neither_reads_nor_writes_another_reviewers_work(fieldwork):
    client, (one, other) = client_of(PROXIED), fieldwork.reviewers
    client.post(f"/r/{one.token}/answers", json=[answer(reviewer=other.id, item=other.items[0])])
    (stored,) = Studies(owners_home()).fieldwork(fieldwork.id).answers
    assert (stored.reviewer, stored.item) == (one.id, one.items[0])
    told = client.get(f"/r/{other.token}/assignment?reviewer={one.id}")
    assert told.json()["answers"] == [] and f"Survey {one.items[0]}" not in told.text


@pytest.mark.parametrize(
    "bad",
    [
        answer(document=1),
        answer(document=-1),
        answer(subject="5"),
        answer(value="3"),
        answer(value=2),
        answer(question="choice", value="tie"),
        answer(question="addition", subject=" "),
        answer(question="comment", value="x" * 5001),
        answer(id=""),
        None,
    ],
)
def test_a_batch_with_a_bad_answer_is_refused_whole(fieldwork, bad):
    response = owner_of(LOCAL).post(f"/r/{fieldwork.reviewers[0].token}/answers", json=[answer(id="b"), bad])
    assert response.status_code == 400 and Studies(owners_home()).fieldwork(fieldwork.id).answers == ()


@pytest.mark.parametrize("body", [b"", b"3", b"\xff", b"[" * 100_000, b" " * 2**21], ids=len)
def test_a_body_that_is_no_batch_is_refused(fieldwork, body):
    assert owner_of(LOCAL).post(f"/r/{fieldwork.reviewers[0].token}/answers", content=body).status_code == 400


def test_a_closed_study_shows_and_takes_nothing_until_it_is_reopened(fieldwork):
    client, token = owner_of(LOCAL), fieldwork.reviewers[0].token
    Studies(owners_home()).set_closed(fieldwork.id, True)
    assert statuses(client, token) == {410}
    Studies(owners_home()).set_closed(fieldwork.id, False)
    assert statuses(client, token) == {200}


def test_a_damaged_file_stops_reviewing_alone_and_shows_no_path(fieldwork, keyx_home):
    (keyx_home / "studies.sqlite").write_bytes(b"damaged" * 100)
    client = owner_of(LOCAL)
    response = client.get(f"/r/{fieldwork.reviewers[0].token}")
    assert response.status_code == 503 and "sqlite" not in response.text
    assert client.get("/").status_code == 200
