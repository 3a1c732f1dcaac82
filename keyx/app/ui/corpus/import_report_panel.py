"""The import report: what was refused, left out, changed or doubted."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from html import escape

import streamlit as st

from keyx.app.streamlit_internals import DeltaGenerator
from keyx.app.ui.shared.widgets import html_table, plain, table_downloads
from keyx.engine.languages import Language
from keyx.readers import ImportReport, ReportedCase, Tally, UnreadFile
from keyx.readers.import_report import CASES_KEPT, not_in
from keyx.support.wording import counted

_REFUSALS_IN_FULL = 3
_TALLEST = "20rem"
# The readers' messages name the command line's flags, for which this page has controls.
_FLAG = re.compile(r" \(--[\w-]+\)")

Row = Sequence[str]


def summary(documents: int, with_gold: int, report: ImportReport | None) -> str:
    line = counted(documents, "document")
    if report and report.files:
        files = report.files
        kind = "files or sheets" if any(file.columns for file in files) else "files"
        line += f" from {files[0].name if len(files) == 1 else f'{len(files):,} {kind}'}"
    line += f", {({0: 'none', documents: 'all'}).get(with_gold, f'{with_gold:,}')} with keywords."
    if report is None:
        return line
    rows, unread = sum(tally.count for tally in report.left_out.values()), report.refusals + report.skipped
    missing = [counted(count, noun) for count, noun in ((rows, "row"), (len(unread), "file")) if count]
    return f"{line} Left out: {' and '.join(missing) or 'nothing'}."


def import_report(report: ImportReport, language: Language) -> None:
    """Draw refusals and the files' notes in the open, then a line a finding that opens to its cases."""
    for file in report.refusals[:_REFUSALS_IN_FULL]:
        st.error(plain(f"{file.name} was not read. {_FLAG.sub('', file.reason)}"))
    _notes(report)
    with st.container(key="findings", gap=None):
        if len(report.refusals) > _REFUSALS_IN_FULL:
            _unread(f"Refused {counted(len(report.refusals), 'file')} in all", report.refusals)
        if report.skipped:
            _unread(f"Skipped {counted(len(report.skipped), 'file')}", report.skipped)
        _findings(report, language)
        if report.files:
            _files(report)


def _notes(report: ImportReport) -> None:
    names = defaultdict(list)
    for file in report.files:
        for note in file.notes:
            names[_FLAG.sub("", note)].append(file.name)
    lines = [
        f"{files[0] if len(files) == 1 else counted(len(files), 'file')}: {note}"
        for note, files in names.items()
    ]
    if len(lines) > _REFUSALS_IN_FULL:
        lines[_REFUSALS_IN_FULL:] = ["More notes are in the list of files below."]
    if lines:
        st.info(plain("\n".join(lines)))


def _findings(report: ImportReport, language: Language) -> None:
    for reason, tally in report.left_out.items():
        widths = {"Id": 50, "Kept instead": 50} if _names_twins(tally) else {"Where": 100}
        _cases(f"Left out {counted(tally.count, 'row')}: {reason}", "block", tally, widths)
    for reason, tally in report.doubts.items():
        widths = {"Id": 50, "Is the same record as": 50} if _names_twins(tally) else {"Where": 100}
        _cases(f"Kept {counted(tally.count, 'row')} with {reason}", "help", tally, widths)
    tally = not_in(report.languages, language)
    label = f"{counted(tally.count, 'text')} may not be in {language.name}, and may get poor phrases or none"
    _cases(label, "translate", tally, {"Id": 50, "Seems to be in": 50})
    tally = report.duplicates
    label = f"Kept {counted(tally.count, 'duplicate text')}"
    _cases(label, "content_copy", tally, {"Id": 50, "Is a copy of": 50})
    tally = report.renamed
    label = f"Renamed {counted(tally.count, 'repeated id')}"
    _cases(label, "tag", tally, {"Id as typed": 50, "Id now": 50}, lambda case: _escaped(case)[1:])
    for kind, tally in report.cleanups.items():
        label = f"Cleaned up {kind} in {counted(tally.count, 'document')}"
        _cases(label, "cleaning_services", tally, {"Id": 14, "Before": 43, "After": 43}, _change)


def _names_twins(tally: Tally) -> bool:
    return any(case.before for case in tally.cases)


def _escaped(case: ReportedCase) -> Row:
    return escape(case.where), escape(case.before), escape(case.after)


def _change(case: ReportedCase) -> Row:
    """The row of a change, with the words that differ marked."""
    old, new = (re.findall(r"\s+|\w+|.", text) for text in (case.before, case.after))
    before = after = ""
    for change, start, stop, new_start, new_stop in SequenceMatcher(None, old, new, False).get_opcodes():
        pattern = "{}" if change == "equal" else "<mark>{}</mark>"
        before += pattern.format(escape("".join(old[start:stop])))
        after += pattern.format(escape("".join(new[new_start:new_stop])))
    return escape(case.where), before, after


def _cases(
    label: str,
    icon: str,
    tally: Tally,
    widths: dict[str, int],
    cells: Callable[[ReportedCase], Row] = _escaped,
) -> None:
    if tally.count:
        _finding(label, icon, widths, [cells(case)[: len(widths)] for case in tally.cases], tally.count)


def _unread(label: str, files: Sequence[UnreadFile]) -> None:
    rows = [(escape(file.name), escape(_FLAG.sub("", file.reason))) for file in files[:CASES_KEPT]]
    with _finding(label, "block", {"File": 35, "Why": 65}, rows, len(files)):
        if len(files) > len(rows):
            name = f"{label.split()[0].lower()}-files"
            table_downloads(name, ["file", "why"], lambda: [(file.name, file.reason) for file in files])


def _files(report: ImportReport) -> None:
    rows = []
    for file in report.files[:CASES_KEPT]:
        kind = ", ".join(filter(None, (file.format, file.encoding)))
        roles = "; ".join(f"{role}: {column}" for role, column in file.chosen.items())
        remarks = "<br>".join(escape(_FLAG.sub("", text)) for text in (roles, *file.notes) if text)
        rows.append((escape(file.name), escape(kind), f"{file.documents:,}", remarks))
    widths = {"File": 28, "Read as": 20, "Documents": 14, "Columns and notes": 38}
    _finding(f"Read {counted(len(report.files), 'file')}", "description", widths, rows, len(report.files))


def _finding(
    label: str, icon: str, widths: dict[str, int], rows: Sequence[Row], count: int
) -> DeltaGenerator:
    with (opened := st.expander(plain(label), icon=f":material/{icon}:", type="compact")):
        html_table(rows, "long", widths, _TALLEST)
        if count > len(rows):
            st.caption(f"These are the first {len(rows):,} of {count:,}.")
    return opened
