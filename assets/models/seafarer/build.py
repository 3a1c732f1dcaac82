"""Train the SEAFARER model that keyx ships. See README.md beside this file."""

import argparse
from dataclasses import replace
from pathlib import Path

from keyx import read
from keyx.analyses.evaluation.splits import TRAIN, VALIDATION, in_split, with_gold
from keyx.engine.pipeline import fit
from keyx.engine.rankers import METHODS
from keyx.engine.settings import FitSettings, Settings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inspec", type=Path, help="Inspec, with a column `split`")
    corpus = fit(read([parser.parse_args().inspec]), FitSettings())
    gold = with_gold(corpus.documents)
    training, validation = (list(corpus.analyses(in_split(gold, split))) for split in (TRAIN, VALIDATION))
    model = replace(METHODS["seafarer"].train(training, validation, Settings("seafarer")), name="inspec")
    Path(__file__).with_name("inspec.json").write_text(model.to_json(), encoding="utf-8", newline="\n")
    print(model.parameters)


if __name__ == "__main__":
    main()
