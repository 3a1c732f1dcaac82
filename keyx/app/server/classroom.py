"""The guests of a running server. Each has a workspace of their own, in a folder that goes when it stops."""

import hashlib
import os
import shutil
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from keyx.storage.workspace import guest_limits
from keyx.storage.workspace.catalogue import Catalogue
from keyx.storage.workspace.guest_limits import UploadAllowance, allowance_of
from keyx.storage.workspace.guest_links import GuestLink
from keyx.storage.workspace.lending import lend
from keyx.support import paths

_PREFIX = "keyx-guests-"
_SECONDS_KEPT = 24 * 3600


@dataclass
class Guest:
    link: GuestLink
    home: Path
    uploads: UploadAllowance
    tabs: int = 0
    downloads: set[str] = field(default_factory=set)  # the paths of those that were made for this guest
    seen: float = field(default_factory=time.monotonic)
    _followed: object = None  # the owner's catalogue and the link, as they stood at the last lending
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def catch_up(self, owners_home: Path, link: GuestLink) -> None:
        """Bring the lent corpora up to date. `link` is the guest's as it is now: it may have gained one."""
        owner = Catalogue(owners_home)
        with self._lock:
            self.seen, now = time.monotonic(), (owner.db.stamp, link)
            if now != self._followed:
                lend(owner, Catalogue(self.home), link.corpora, link.columns)
            self._followed = now


class Classroom:
    def __init__(self, owners_home: Path) -> None:
        self._owners_home = owners_home
        self._guests: dict[str, Guest] = {}
        self._folder: Path | None = None

    def guest(self, link: GuestLink, secret: str) -> Guest | None:
        """The guest whose browser holds this secret, if they have been seated."""
        return self._guests.get(_name(link, secret))

    def seat(self, link: GuestLink, secret: str) -> Guest | None:
        """As `guest`, but a new one is let in. None if the room is full."""
        if (name := _name(link, secret)) not in self._guests and not self.is_full:
            home = self._made_folder() / name
            self._guests[name] = Guest(link, home, allowance_of(home))
        return self._guests.get(name)

    @property
    def is_full(self) -> bool:
        return len(self._guests) >= guest_limits.GUESTS

    def tidy(self, in_force: Callable[[GuestLink], bool]) -> None:
        """Delete all of the guests whose link is revoked, or who have been away for a day."""
        for name, guest in list(self._guests.items()):
            if not in_force(guest.link) or (not guest.tabs and time.monotonic() - guest.seen > _SECONDS_KEPT):
                from keyx.storage.jobs import end_guests_work  # The server starts without the engine.

                del self._guests[name]
                end_guests_work(guest.home)
                shutil.rmtree(guest.home, ignore_errors=True)

    def close(self) -> None:
        self.tidy(lambda _: False)
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)

    def _made_folder(self) -> Path:
        """The folder of all guests, which only this user can read."""
        if self._folder is None:
            folder = Path(tempfile.mkdtemp(prefix=f"{_PREFIX}{os.getpid()}-")).resolve()
            paths.mark_for_guests(folder, self._owners_home)
            self._folder = folder
        return self._folder


def remove_abandoned_folders() -> None:
    """Delete the guests' texts that a killed server left."""
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*-*"):
        with suppress(ValueError, OSError):
            if not psutil.pid_exists(int(folder.name.split("-")[2])):
                shutil.rmtree(folder)


def _name(link: GuestLink, secret: str) -> str:
    return f"{link.id}-{hashlib.sha256(secret.encode(errors='replace')).hexdigest()[:24]}"
