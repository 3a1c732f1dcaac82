"""How much each guest has uploaded. The server counts it, and the pages say what is left."""

from dataclasses import dataclass
from pathlib import Path
from weakref import WeakValueDictionary

from keyx.storage.workspace import guest_limits
from keyx.storage.workspace.guest_limits import MB

# The most that a browser sends for a file of one megabyte, by Windows' reckoning.
_SENT_A_MEGABYTE = 2**20 + 1000


@dataclass
class UploadAllowance:
    used: int = 0  # bytes
    refused: bool = False  # a file was turned away, and no page has said so yet

    def admits(self, size: int) -> bool:
        """Whether a request of this many bytes may pass. If so, it is counted."""
        # A megabyte more is let through, since the page can word its refusal, and the uploader cannot.
        if size > (guest_limits.FILE_MB + 1) * MB or self.used + size > guest_limits.UPLOADED_MB * MB:
            self.refused = True
            return False
        self.used += size
        return True

    @property
    def megabytes_left(self) -> int:
        return (guest_limits.UPLOADED_MB * MB - self.used) // _SENT_A_MEGABYTE


_ALLOWANCES = WeakValueDictionary[Path, UploadAllowance]()


def allowance_of(home: Path) -> UploadAllowance:
    """The allowance of the guest with this workspace. It lasts while the server holds it."""
    return _ALLOWANCES.setdefault(home, UploadAllowance())
