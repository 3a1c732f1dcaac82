"""What a user can change about an import."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

NO_COLUMN = ""
ROLES = ("id", "title", "text", "gold")


@dataclass(frozen=True)
class ReadOptions:
    """How files are read. A column is a name, None to have one proposed, or NO_COLUMN to do without."""

    id_column: str | None = None
    title_column: str | None = None
    text_column: str | None = None
    gold_column: str | None = None
    lines: bool = False
    clean: bool = True
    encoding: str | None = None
    check_language: bool = True
    keep_sheets: bool = False  # Choosing a text column does not drop the sheets that lack it.
    drop_shared: bool = False  # Of a text or a record that recurs, only the fullest copy is kept.

    @property
    def chosen_columns(self) -> dict[str, str]:
        """The column of each role that is not left to the proposal."""
        chosen = {role: getattr(self, f"{role}_column") for role in ROLES}
        return {role: name for role, name in chosen.items() if name is not None}

    def with_columns(self, named: Mapping[str, str | None]) -> "ReadOptions":
        """The options with each role's column as a user names it, where "none" is NO_COLUMN."""
        columns: dict[str, Any] = {
            f"{role}_column": NO_COLUMN if name == "none" else name for role, name in named.items()
        }
        return replace(self, **columns)

    def to_record(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_record(cls, record: Mapping[str, Any]) -> "ReadOptions":
        return cls(**{field.name: record[field.name] for field in fields(cls) if field.name in record})
