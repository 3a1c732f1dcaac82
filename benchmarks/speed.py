"""`keyx extract` beside its peers, as whole processes. Run it as `python -m benchmarks.speed INSPEC`."""

import argparse
import importlib
import subprocess
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.processes import Cost, cost_of

HERE = Path(__file__).parent
KEYX = [sys.executable, "-m", "keyx"]


def stages(path: Path) -> dict[str, float]:
    """The seconds of each stage on one core, in this process, which has not imported keyx yet."""
    seconds = {}

    @contextmanager
    def stage(name: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        seconds[name] = time.perf_counter() - began

    with stage("imports"):
        importlib.import_module("keyx.readers")
        from keyx import read
        from keyx.engine import pipeline
        from keyx.engine.pipeline.fitting import tagged_batches
        from keyx.engine.settings import FitSettings, Settings
        from keyx.engine.text.tokens import Tokens
        from keyx.support.progress import quietly

    with stage("reading"), warnings.catch_warnings(action="ignore"):
        documents = read(path)
    with stage("tagging"):
        tokens = Tokens.joined(tagged_batches(documents, FitSettings(), map, quietly))
    with stage("stemming and LDA"):
        corpus = pipeline.refit(documents, tokens, FitSettings())
    with stage("ranking"):
        list(corpus.keyphrases(Settings(), 10))
    return seconds


def median_cost(command: list[object], runs: int) -> Cost:
    return sorted((cost_of(command) for _ in range(runs)), key=lambda cost: cost.seconds)[runs // 2]


def against_yake(path: Path, python: str, methods: list[str], runs: int) -> None:
    """Print what each of these methods, with its flags, costs on a corpus."""
    extract = [*KEYX, "extract", path, "--format", "jsonl", "--method"]
    costs = {f"keyx `{method}`": median_cost([*extract, *method.split()], runs) for method in methods}
    costs["YAKE"] = cost_of([python, HERE / "peers.py", "yake", path])
    print(f"\n| {path.stem} | Seconds | Speed, YAKE = 1 | Peak MB |\n|---|---:|---:|---:|")
    for name, cost in costs.items():
        ratio = costs["YAKE"].seconds / cost.seconds
        print(f"| {name} | {cost.seconds:.1f} | {ratio:.1f} | {cost.megabytes:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inspec", type=Path)
    parser.add_argument("--papers", type=Path, help="a corpus of full papers, for a second table")
    parser.add_argument("--peers-python", default=sys.executable, help="a Python with the group `peers`")
    parser.add_argument("--spacy-model", default="en_core_web_sm", help="the peers' pipeline: name or folder")
    arguments = parser.parse_args()
    path, python, model = arguments.inspec, arguments.peers_python, arguments.spacy_model

    against_yake(path, python, ["sr", "sr --jobs 1", "learned", "learned --jobs 1"], runs=3)
    if arguments.papers:
        against_yake(arguments.papers, python, ["sr", "learned"], runs=1)

    own = stages(path)
    print("\nStages on one core:", ", ".join(f"{name} {seconds:.2f} s" for name, seconds in own.items()))
    peer = subprocess.check_output([python, HERE / "peer_ranking.py", path, model]).split()
    for name, seconds in zip(("in all", "in Rust alone"), map(float, peer), strict=True):
        print(f"rapid-textrank {name}: {seconds:.2f} s, {seconds / own['ranking']:.1f} times keyx's ranking")
    print(f"keyx --help: {median_cost([*KEYX, '--help'], 5).seconds:.2f} s")


if __name__ == "__main__":
    main()
