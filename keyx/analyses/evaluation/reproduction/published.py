"""What the papers print, and how keyx's scores are set beside it. A triple is precision, recall and F."""

from collections.abc import Iterable, Sequence

from keyx.analyses.evaluation.metrics import Counts, averages, compare
from keyx.analyses.evaluation.text_tables import decimal, with_interval

Triple = tuple[float, float, float]

# Teneva and Cheng (2017)

SALIENCE_TABLE_1: dict[str, dict[str, Triple]] = {
    "KPCrowd": {"tpr": (0.254, 0.222, 0.229), "stpr": (0.252, 0.221, 0.228), "sr": (0.253, 0.222, 0.229)},
    "Inspec": {"tpr": (0.225, 0.255, 0.227), "stpr": (0.222, 0.254, 0.224), "sr": (0.265, 0.298, 0.266)},
}
SALIENCE_TABLE_2: dict[int, Triple] = {
    5: (0.249, 0.218, 0.225),
    50: (0.253, 0.222, 0.229),
    250: (0.247, 0.216, 0.223),
    500: (0.247, 0.216, 0.223),
}
SALIENCE_TABLE_3: dict[float, Triple] = {
    1.0: (0.247, 0.216, 0.223),
    0.7: (0.248, 0.216, 0.223),
    0.4: (0.248, 0.217, 0.224),
    0.1: (0.254, 0.222, 0.229),
    0.0: (0.248, 0.217, 0.224),
}
SALIENCE_EXAMPLE_OPENS = "Individual rationality, or doing what is best"
SALIENCE_TABLE_4 = {
    0: (
        "classical mathematical formalization", "preferences", "theory", "options", "function",
        "multiple agent settings",
    ),
    1: (
        "individual interests", "group interests", "artificial social systems", "individual rationality",
        "conditional preference relationships", "standard model",
    ),
}  # fmt: skip

# Zhang, Feng and Wang (2013)

SEAFARER_TOPS = (5, 10, 15)
SEAFARER_TABLE_1: dict[str, tuple[Triple, ...]] = {
    "brw": ((0.709, 0.182, 0.289), (0.592, 0.303, 0.401), (0.517, 0.394, 0.447)),
    "wrw": ((0.552, 0.142, 0.225), (0.524, 0.269, 0.355), (0.492, 0.375, 0.426)),
    "lr": ((0.727, 0.186, 0.297), (0.620, 0.318, 0.420), (0.548, 0.417, 0.474)),
    "ranksvm": ((0.731, 0.187, 0.298), (0.617, 0.316, 0.418), (0.547, 0.417, 0.473)),
    "listnet": ((0.732, 0.187, 0.298), (0.616, 0.315, 0.417), (0.543, 0.413, 0.469)),
    "gbm": ((0.759, 0.194, 0.309), (0.638, 0.326, 0.431), (0.557, 0.424, 0.481)),
    "seafarer": ((0.768, 0.197, 0.313), (0.654, 0.335, 0.443), (0.574, 0.437, 0.496)),
}
# Precision and recall. The first and third rows are BRW and WRW, and are legible in full only in Table 1.
SEAFARER_TABLE_2: dict[str, tuple[tuple[float, ...], ...]] = {
    "doc": tuple(triple[:2] for triple in SEAFARER_TABLE_1["brw"]),
    "corp": ((0.444, 0.114), (0.434, 0.223), (0.425, 0.324)),
    "wiki": tuple(triple[:2] for triple in SEAFARER_TABLE_1["wrw"]),
    "fusion": ((0.738, 0.189), (0.621, 0.318), (0.546, 0.416)),
}
SEAFARER_TABLE_3: dict[str, Triple] = {
    "brw": (0.315, 0.457, 0.373),
    "wrw": (0.325, 0.475, 0.385),
    "lr": (0.329, 0.478, 0.390),
    "ranksvm": (0.314, 0.455, 0.372),
    "listnet": (0.330, 0.478, 0.391),
    "gbm": (0.329, 0.477, 0.390),
    "seafarer": (0.335, 0.485, 0.396),
}
SEAFARER_TEST_DOCUMENTS = 500
SEAFARER_ASSIGNED, SEAFARER_CORRECT = 7144, 2514
SEAFARER_AT_5: Triple = (0.412, 0.210, 0.278)
SEAFARER_BEST_DAMPINGS = (0.7, 0.9)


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
