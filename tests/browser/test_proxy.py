"""The owner, a reviewer and a guest through nginx with TLS, set up as docs/serving.md says."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from keyx.storage.workspace.guest_links import GuestLinks
from keyx.storage.workspace.studies import Studies
from keyx.support.paths import APP_ROOT
from tests.browser.harness import settle
from tests.browser.steps import downloaded, upload
from tests.review.examples import example_study

ESSAY = "The quokka lives on a sandy island, among dense shrubs and tall grasses."
CERTIFICATE = (
    "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem -out fullchain.pem"
)
# What a machine's own nginx.conf would have round the manual's block. Only root's nginx heeds `user`.
AROUND = """daemon off; user root; pid nginx.pid; events {{}}
http {{
    client_body_temp_path body; proxy_temp_path proxy; fastcgi_temp_path fastcgi;
    scgi_temp_path scgi; uwsgi_temp_path uwsgi; access_log off;
    {}
}}"""


@contextmanager
def nginx(program, folder, listener, keyx_port):
    """Runs the manual's configuration, with this test's ports, host name and certificate."""
    manual = (APP_ROOT / "docs" / "serving.md").read_text(encoding="utf-8")
    (block,) = re.findall(r"^server \{.*?^\}", manual, re.S | re.M)
    for documented, used in {
        "listen 443": f"listen 127.0.0.1:{listener.getsockname()[1]}",
        "keyx.example.org": "localhost",
        "/etc/ssl/keyx": str(folder),
        ":8501": f":{keyx_port}",
    }.items():
        assert documented in block
        block = block.replace(documented, used)
    (folder / "nginx.conf").write_text(AROUND.format(block), encoding="utf-8")
    subprocess.run(CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    # nginx takes over the sockets that this variable names, so no other program can get the port first.
    listener.setblocking(False)
    with subprocess.Popen(
        [program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"],
        env={"NGINX": f"{listener.fileno()};"},
        pass_fds=[listener.fileno()],
    ) as process:
        try:
            yield
        finally:
            process.terminate()


@pytest.fixture
def proxied(start_server, tmp_path, give_up):
    """The public address, and the server behind it."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not (program and shutil.which("openssl")):
        give_up("the test of a proxy needs nginx and openssl on PATH")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"https://localhost:{listener.getsockname()[1]}"
        server = start_server("--public-url", address)
        with nginx(program, tmp_path, listener, server.port):
            yield address, server


def keyx_cookies(page, address):
    """Whether each of keyx's cookies is only for TLS and hidden from scripts, by its kind."""
    cookies = [each for each in page.context.cookies(address) if each["name"].startswith("keyx-")]
    return {each["name"].split("-")[1]: each["secure"] and each["httpOnly"] for each in cookies}


def test_each_link_opens_what_it_should_and_no_more(proxied, new_page, keyx_home):
    address, server = proxied
    studies = Studies(keyx_home)
    study_id = studies.create(example_study(), ["A"], 1)
    owner, reviewer, guest = (new_page(ignore_https_errors=True) for _ in range(3))
    sockets = []
    for page in (owner, guest):
        page.on("websocket", lambda opened: sockets.append(opened.url))

    assert owner.goto(address).status == 403
    owner.goto(re.search(r"From other computers: (\S+)", server.log)[1])
    settle(owner)
    assert owner.url.startswith(address) and server.secret not in owner.url
    assert keyx_cookies(owner, address) == {"owner": True}

    owner.goto(f"{address}/corpus")
    settle(owner)
    upload(owner, {"Large.txt": ESSAY.encode() + b"\n" * 2**21})  # nginx takes 1 MB unless it is told
    expect(owner.get_by_role("button", name="Add corpus")).to_be_enabled()

    owner.goto(f"{address}/review")
    link = owner.get_by_label("Link for A").input_value()
    assert link == f"{address}/r/{studies.fieldwork(study_id).reviewers[0].token}"
    reviewer.goto(link)
    reviewer.get_by_role("button", name="3 Essential").click()
    expect(reviewer.locator("#count")).to_contain_text("1 of")
    expect(reviewer.locator("#saving")).to_have_text("All saved")
    assert [answer.value for answer in studies.fieldwork(study_id).answers] == ["2"]
    assert reviewer.goto(f"{address}/review").status == 403

    owner.get_by_role("button", name="Invite a class").click()
    owner.get_by_role("button", name="Make a link").click()
    link = owner.get_by_label("Link for guests").input_value()
    assert link == f"{address}/g/{GuestLinks(keyx_home).entries()[0].token}"
    guest.goto(link)
    expect(guest.get_by_role("button", name="You are a guest")).to_be_visible()
    assert keyx_cookies(guest, address) == {"guest": True}
    settle(guest)
    guest.get_by_label("Try your own text").fill(ESSAY)
    guest.get_by_role("button", name="Find its keyphrases").click()
    expect(guest.locator(".passage")).to_contain_text(ESSAY)
    settle(guest)
    guest.reload()
    expect(guest.locator(".passage")).to_contain_text(ESSAY)
    settle(guest)
    guest.get_by_role("button", name="Take it away").click()
    assert "quokka" in downloaded(guest, "CSV", "[role=dialog]")
    assert {url.partition("/_stcore")[0] for url in sockets} == {address.replace("https", "wss")}

    owner.get_by_role("button", name="Revoke").last.click()
    expect(owner.get_by_role("img", name="QR code")).to_have_count(0)
    assert guest.reload().status == 403
    expect(guest.get_by_text("This guest link is not valid")).to_be_visible()
