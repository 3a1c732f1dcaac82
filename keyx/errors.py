"""How keyx reports what a user can mend."""

import sys
import warnings


class KeyxError(Exception):
    """Bad input or settings. The message names the cause and the remedy, and is shown as it is."""


class KeyxWarning(UserWarning):
    """There is a result, but the user should know how it came about."""


def check_version(found: float, known: int, what: object) -> None:
    """Refuse a stored format whose version is above the `known` one. `what` names the file or the item."""
    if found > known:
        raise KeyxError(f"{what} was made by a newer keyx, and is left as it is. Update keyx to open it.")


def warn(*messages: str) -> None:
    """Give a KeyxWarning for each message that is not empty. It names the line that called keyx."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == "keyx":
        frame, level = frame.f_back, level + 1
    for message in filter(None, messages):
        warnings.warn(message, KeyxWarning, stacklevel=level)
