"""What keyx takes from Streamlit and Starlette beyond their public interfaces."""

import ast
import dataclasses
from importlib.metadata import version
from inspect import getsource

from starlette.formparsers import MultiPartParser
from streamlit import config
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.runtime.scriptrunner import ScriptRunContext
from streamlit.web.server.starlette import starlette_routes, starlette_websocket

from keyx.app import streamlit_internals as internals
from keyx.support.paths import APP_ROOT

CHECKED = "1.69"
PUBLIC = ("streamlit", "streamlit.components.v2", "streamlit.typing", "streamlit.errors")
ADVICE = (
    "Read Streamlit's changes against keyx/app/streamlit_internals.py, above all its new routes and "
    "messages, which guests must not get unseen. Run the browser tests, as assets/web uses its test ids. "
    "Then raise CHECKED here, and the bounds in pyproject.toml."
)


def test_this_version_of_streamlit_has_been_checked():
    assert version("streamlit").startswith(f"{CHECKED}."), ADVICE


def test_the_names_that_the_adapter_sets_and_reads_are_in_use():
    routes = getsource(starlette_routes) + getsource(starlette_websocket)
    paths = (internals.STREAM, internals.UPLOAD, internals.MEDIA, *internals.NEEDED_BY_PAGES)
    messages = BackMsg.DESCRIPTOR.fields_by_name
    operations = messages["backend_operation_request"].message_type.fields_by_name
    found = {
        "_main_script_path": "_main_script_path" in getsource(config.get_config_files),
        "scan_component_manifests": "scan_component_manifests" in getsource(BidiComponentManager),
        "spool_max_size": "self.spool_max_size" in getsource(MultiPartParser),
        "is_history_navigation": "is_history_navigation"
        in {field.name for field in dataclasses.fields(ScriptRunContext)},
        "PlotlyChart": bool(internals.plotly_scripts()),
        **{path: path.strip("/").rpartition("/")[2] in routes for path in paths},
        **{name: name in messages for name in internals.PAGE_MESSAGES},
        **{name: name in operations for name in internals.PAGE_OPERATIONS},
    }
    assert [name for name, is_found in found.items() if not is_found] == [], ADVICE


def imported_modules(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield f"streamlit.{node.names[0].name}" if node.module == "streamlit" else node.module or ""


def test_only_the_adapter_imports_private_modules():
    files = [APP_ROOT / "app.py", *APP_ROOT.glob("pages/*.py"), *APP_ROOT.glob("keyx/**/*.py")]
    users = {
        path.name
        for path in files
        for module in imported_modules(path)
        if (module.startswith("streamlit") and module not in PUBLIC) or module == "starlette.formparsers"
    }
    assert users == {"streamlit_internals.py"}
