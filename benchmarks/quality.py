"""One Markdown table of quality and time, for keyx's methods beside other extractors.

Each runs as a whole process, from a JSON Lines file to JSON Lines. Quality is macro F at 10 on each
corpus's test split, which is all that the process is given.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from keyx.analyses.evaluation.metrics import averages, count_hits
from keyx.engine.rankers import METHODS
from keyx.engine.words.matching import phrase_keys

Record = dict[str, Any]

# Each corpus's file and its column's heading.
CORPORA = {
    "authors": "Abstracts, authors'",
    "inspec": "Abstracts, indexers'",
    "duc": "News, readers'",
    "kpcrowd": "News, a crowd's",
    "semeval2010": "Computing papers",
    "citeulike": "Biology papers",
}
OWN = ("learned", "learned:abstracts", "learned:news", "seafarer", "sr", "tpr", "stpr", "tfidf")
PEERS = {
    "keybert": "KeyBERT, all-MiniLM-L6-v2",
    "pytextrank": "PyTextRank",
    "rapid-textrank": "rapid-textrank",
    "yake": "YAKE",
}
TOP = 10
# A peer may return two spellings of one phrase, which count once; spare ones keep its list full.
SPARE = 10


@dataclass(frozen=True)
class Row:
    label: str
    supervised: bool
    f: list[float]
    seconds: float  # for all corpora


def measure(name: str, corpora: list[list[Record]], arguments: argparse.Namespace) -> Row:
    if name in PEERS:
        script = str(Path(__file__).with_name("peers.py"))
        command = [arguments.peers_python, script, name, "--spacy-model", arguments.spacy_model]
        label, supervised = PEERS[name], False
    else:
        method, _, preset = name.partition(":")
        command = [sys.executable, "-m", "keyx", "extract", "--method", method, "--format", "jsonl"]
        command += ["--model", preset] if preset else []
        label, supervised = f"keyx `{method}`" + f", `{preset}`" * bool(preset), METHODS[method].supervised
    f, seconds = zip(*(run(command, records) for records in corpora), strict=True)
    return Row(label, supervised, list(f), sum(seconds))


def run(command: list[str], records: list[Record]) -> tuple[float, float]:
    """F, and the seconds that the process took. It never sees the gold."""
    with tempfile.TemporaryDirectory() as folder:
        texts = Path(folder) / "texts.jsonl"
        given = ({field: r[field] for field in ("id", "title", "text") if field in r} for r in records)
        texts.write_text("".join(json.dumps(record) + "\n" for record in given), encoding="utf-8")
        began = time.perf_counter()
        done = subprocess.run([*command, str(texts), "--top", str(TOP + SPARE)], capture_output=True)
        seconds = time.perf_counter() - began
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr.decode(errors='replace')}")
    found = {str(result["id"]): result["keyphrases"] for result in map(json.loads, done.stdout.splitlines())}
    ranked = [phrase_keys(each["phrase"] for each in found.get(str(r["id"]), [])) for r in records]
    gold = [phrase_keys(record["keyphrases"]) for record in records]
    return float(averages(count_hits(ranked, gold, TOP))[2]), seconds


def table(rows: list[Row]) -> str:
    header = ["Method", "Supervised", *CORPORA.values(), "Seconds"]
    lines = [header, ["---", "---", *["---:"] * (len(header) - 2)]]
    for row in rows:
        scores = (f"{f:.3f}".removeprefix("0") for f in row.f)
        lines.append([row.label, "yes" if row.supervised else "no", *scores, f"{row.seconds:.0f}"])
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def tested(path: Path, limit: int | None) -> list[Record]:
    with path.open(encoding="utf-8") as lines:
        return [record for record in map(json.loads, lines) if record["split"] == "test"][:limit]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help=f"a folder with a .jsonl file each for {', '.join(CORPORA)}")
    parser.add_argument("--peers-python", default=sys.executable, help="a Python with the group `peers`")
    parser.add_argument("--spacy-model", default="en_core_web_sm", help="the peers' pipeline: name or folder")
    parser.add_argument("--only", nargs="+", choices=[*OWN, *PEERS], default=[*OWN, *PEERS], metavar="NAME")
    parser.add_argument("--limit", type=int, metavar="N", help="a trial on N test documents of each corpus")
    arguments = parser.parse_args()
    corpora = [tested(arguments.data / f"{name}.jsonl", arguments.limit) for name in CORPORA]
    rows = []
    for name in arguments.only:
        rows.append(measure(name, corpora, arguments))
        print(rows[-1], file=sys.stderr)
    print(table(rows))


if __name__ == "__main__":
    main()
