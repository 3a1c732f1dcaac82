"""`keyx extract` beside YAKE, as whole processes. Run it as `python -m benchmarks.speed INSPEC`."""

import argparse
import sys
from pathlib import Path

from benchmarks.processes import Cost, cost_of

HERE = Path(__file__).parent
KEYX = [sys.executable, "-m", "keyx"]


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
    arguments = parser.parse_args()
    python = arguments.peers_python
    against_yake(arguments.inspec, python, ["sr", "sr --jobs 1", "learned", "learned --jobs 1"], runs=3)
    if arguments.papers:
        against_yake(arguments.papers, python, ["sr", "learned"], runs=1)
    print(f"\nkeyx --help: {median_cost([*KEYX, '--help'], 5).seconds:.2f} s")


if __name__ == "__main__":
    main()
