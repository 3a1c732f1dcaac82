import errno
import tempfile

from starlette.applications import Starlette
from starlette.formparsers import MultiPartParser
from starlette.responses import PlainTextResponse
from starlette.routing import Route
from starlette.testclient import TestClient

from keyx.app.server import application


def pages():
    pass


async def size_of_upload(request):
    """Reads the form as Streamlit's own route does."""
    async with request.form() as form:
        return PlainTextResponse(str(len(await form["file"].read())))


def test_an_upload_needs_no_room_on_the_disk(monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile, "TemporaryFile", full)
    monkeypatch.setattr(MultiPartParser, "spool_max_size", 2**20)
    monkeypatch.setattr("streamlit.App", lambda *_, **__: None)
    application(pages)
    client = TestClient(Starlette(routes=[Route("/", size_of_upload, methods=["PUT"])]))
    assert client.put("/", files={"file": b"x" * 3_000_000}).text == "3000000"
