"""Time and memory of the commands as their input grows. Run it as `python -m benchmarks.growth INSPEC`."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.processes import cost_of
from benchmarks.recombined import Recombiner
from keyx.engine.rankers import METHODS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inspec", type=Path)
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=["sr", "learned"])
    parser.add_argument("--most", type=int, default=200_000, help="abstracts in the last run, or 0")
    parser.add_argument(
        "--analysed", type=int, nargs="*", default=[4000, 40_000], help="for the second table"
    )
    arguments = parser.parse_args()
    texts = Recombiner(arguments.inspec)
    with TemporaryDirectory() as name:
        folder = Path(name)
        inputs = {
            **{f"{n:,} abstracts": texts.write_abstracts(folder / f"{n}.jsonl", n) for n in (2000, 20_000)},
            **{f"One text, {n:,} words": texts.write_book(folder / f"{n}.txt", n) for n in (20_000, 200_000)},
        }
        if most := arguments.most:
            inputs[f"{most:,} abstracts"] = texts.write_abstracts(folder / "most.jsonl", most)
        print(f"| Input | {' | '.join(METHODS[method].label for method in arguments.methods)} |")
        print("|---|" + "---:|" * len(arguments.methods))
        for label, path in inputs.items():
            cells = (cell("extract", path, "--method", method) for method in arguments.methods)
            print(f"| {label} | {' | '.join(cells)} |", flush=True)
        print("\n| Input | `concepts` | `documents` |\n|---|---:|---:|")
        for count in arguments.analysed:
            path = texts.write_abstracts(folder / "analysed.jsonl", count)
            print(
                f"| {count:,} abstracts | {cell('concepts', path)} | {cell('documents', path)} |", flush=True
            )


def cell(*words: object) -> str:
    cost = cost_of([sys.executable, "-m", "keyx", *words, "--format", "jsonl"])
    return f"{cost.seconds:.1f} s, {cost.megabytes / 1000:.2f} GB"


if __name__ == "__main__":
    main()
