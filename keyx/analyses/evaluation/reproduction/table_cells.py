"""How the reproduction's tables show a score and a claim."""

from collections.abc import Iterable, Sequence

from keyx.analyses.evaluation.metrics import Counts, averages, compare
from keyx.analyses.evaluation.text_tables import decimal, with_interval


def triple(values: Iterable[float]) -> str:
    return " ".join(map(decimal, values))


def beats(first: Counts, others: Sequence[Counts], micro: bool = False) -> str:
    """The claim that `first` has a higher F than all `others`, tested against the best of them."""
    difference = compare(first, max(others, key=lambda other: averages(other, micro)[2]), micro)
    verdict = "within noise" if difference.within_noise else "holds" if difference.value > 0 else "reversed"
    return f"{verdict}: {with_interval(difference, signed=True)}"


def spread(counts: Iterable[Counts]) -> str:
    """The range of F over some settings, as a cell. For a claim that a setting matters little, or much."""
    f = [averages(each)[2] for each in counts]
    return f"F from {decimal(min(f))} to {decimal(max(f))}"
