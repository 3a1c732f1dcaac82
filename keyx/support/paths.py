"""Where keyx's own files and the user's are."""

import os
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries app.py, pages/ and assets/ inside the package; a checkout has them beside it.
APP_ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
ASSETS = APP_ROOT / "assets"
# It lies beside the guests' workspaces, and names the owner's.
_LENDER_FILE = ".keyx-lender"


def owners_home() -> Path:
    """The workspace folder of whoever runs keyx. The server asks once, and hands it on."""
    return Path(os.environ.get("KEYX_HOME") or user_data_path("keyx", appauthor=False)).expanduser().resolve()


def mark_for_guests(folder: Path, lender: Path) -> None:
    """Make every workspace in this folder a guest's, also for the processes of their jobs."""
    (folder / _LENDER_FILE).write_bytes(os.fsencode(lender))


@cache
def lender_of(workspace: Path) -> Path | None:
    """The owner's workspace, if this one is a guest's."""
    mark = workspace.parent / _LENDER_FILE
    return Path(os.fsdecode(mark.read_bytes())) if os.path.isfile(mark) else None  # noqa: PTH113 (never raises)
