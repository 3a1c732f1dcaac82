"""Train the presets of the learned ranker. See README.md beside this file."""

import argparse
import warnings
from dataclasses import replace
from pathlib import Path

from keyx import read
from keyx.analyses.evaluation.splits import TEST, split_of
from keyx.engine.models import TrainedModel
from keyx.engine.pipeline import analyse
from keyx.engine.pipeline.batches import batched
from keyx.engine.pipeline.samples import sample_corpus
from keyx.engine.rankers import method_named
from keyx.engine.same_text import KnownTexts, signatures
from keyx.engine.settings import Settings
from keyx.errors import KeyxWarning


def preset(name: str, dataset: Path) -> TrainedModel:
    """From every text that is not in the test split, also not as a copy."""
    with warnings.catch_warnings(action="ignore", category=KeyxWarning):
        documents = read([dataset])
    tested = KnownTexts(signatures(document for document in documents if split_of(document) == TEST))
    training = [document for document in documents if document not in tested]
    # No feature depends on the corpus, so any background serves.
    background = sample_corpus().background
    analyses = [analyse(batch, background) for batch in batched(training, lambda d: len(d.text))]
    return replace(method_named("learned").train(analyses, [], Settings("learned")), name=name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inspec", type=Path, help="Inspec with a column `split`; builds `abstracts`")
    parser.add_argument("--kpcrowd", type=Path, help="KPCrowd with a column `split`; builds `news`")
    arguments = parser.parse_args()
    if not (arguments.inspec or arguments.kpcrowd):
        parser.error("give --inspec, --kpcrowd or both")
    for name, dataset in (("abstracts", arguments.inspec), ("news", arguments.kpcrowd)):
        if dataset:
            path = Path(__file__).with_name(f"{name}.json")
            path.write_text(preset(name, dataset).to_json(), encoding="utf-8", newline="\n")
            print(f"{path.name}: {path.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
