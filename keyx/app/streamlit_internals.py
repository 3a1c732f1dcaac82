"""All that keyx uses of Streamlit and Starlette beyond their public interfaces.

Any release may change these. tests/server/test_streamlit_internals.py says what to check on a new one.
"""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import streamlit as st
from google.protobuf.message import DecodeError
from starlette.formparsers import MultiPartParser
from streamlit import config
from streamlit.components.v2 import manifest_scanner
from streamlit.delta_generator import DeltaGenerator as DeltaGenerator
from streamlit.navigation.page import StreamlitPage as StreamlitPage
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.web.bootstrap import load_config_options

# Streamlit's own routes.
STREAM, UPLOAD, MEDIA = "/_stcore/stream", "/_stcore/upload_file/", "/media/"
CORE = "/_stcore/"
NEEDED_BY_PAGES = ("/_stcore/health", "/_stcore/host-config", "/_stcore/bidi-components/")
# What pages send. Streamlit's other messages act on the whole server: one of them clears every cache.
PAGE_MESSAGES = ("rerun_script", "stop_script", "file_urls_request", "app_heartbeat")
PAGE_OPERATIONS = ("deferred_file", "dataframe_chunk")


def configure(script: Path, options: Mapping[str, Any]) -> None:
    """Load Streamlit's settings as `streamlit run` does, with these on top."""
    config._main_script_path = str(script)  # The .streamlit/config.toml beside it wins over the user's own.
    # keyx registers its own components. Searching every installed package for others takes half a second.
    manifest_scanner.scan_component_manifests = lambda max_workers=None: []
    load_config_options(dict(options))


def keep_uploads_in_memory() -> None:
    """Keep an upload out of a temporary file, where on a full disk it would fail with a bare status.

    Streamlit holds it in memory anyway, and limits its size.
    """
    MultiPartParser.spool_max_size = sys.maxsize


def is_history_navigation() -> bool:
    """Whether the browser's Back or Forward started this run."""
    run = get_script_run_ctx()
    return bool(run and run.is_history_navigation)


def plotly_scripts() -> list[str]:
    """The addresses of the scripts that Streamlit loads for its first Plotly figure."""
    folder = Path(st.__file__).parent / "static" / "static" / "js"
    return [f"/static/js/{script.name}" for script in folder.glob("PlotlyChart.*.js")]


def is_for_pages(sent: bytes) -> bool:
    """Whether a browser's message is one that pages need."""
    try:
        message = BackMsg.FromString(sent)
    except DecodeError:
        return False
    return message.WhichOneof("type") in PAGE_MESSAGES or any(
        map(message.backend_operation_request.HasField, PAGE_OPERATIONS)
    )


def announced_download(sent: bytes) -> str:
    """The path of the download that a message to the browser announces. Empty if there is none."""
    if MEDIA.encode() not in sent:
        return ""
    return str(ForwardMsg.FromString(sent).backend_operation_response.deferred_file.url)
