"""The files of assets/web as text, for Streamlit's components and the HTML report."""

import json
import posixpath
import re

from keyx.support.paths import ASSETS

WEB = ASSETS / "web"
_IMPORTED_PATH = re.compile(r'(?<= from ")(\.[^"]+)(?=";$)', re.MULTILINE)


def web_source(*names: str) -> str:
    """These files of assets/web, one after another."""
    return "\n".join((WEB / name).read_text(encoding="utf-8") for name in names)


def web_module(entry: str, argument: str = "run") -> str:
    """One script that runs the ES module `entry` and passes on its default export. It fetches nothing.

    That export is called with `argument`, an expression in what the script's own export is given as `run`.
    """
    # Streamlit imports a script several times at once, which Safari gets wrong under a top-level await.
    return (
        f"{web_source('shared/link.js')}\n"
        f"const entry = linked({script_json(modules_of(entry))});\n"
        f"export default async (run) => (await entry).default({argument});\n"
    )


def modules_of(entry: str) -> dict[str, list[str]]:
    """A module and all that it imports, as assets/web/shared/link.js takes them."""
    modules: dict[str, list[str]] = {}

    def add(name: str) -> None:
        if name not in modules:
            pieces, folder = _IMPORTED_PATH.split(web_source(name)), posixpath.dirname(name)
            pieces[1::2] = [posixpath.normpath(posixpath.join(folder, path)) for path in pieces[1::2]]
            for imported in pieces[1::2]:
                add(imported)
            modules[name] = pieces

    add(entry)
    return modules


def script_json(value: object) -> str:
    """JSON in which no text can end the script element that holds it."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
