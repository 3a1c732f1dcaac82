"""Naming a method with its settings, so that a study can say later what it compared."""

from keyx.analyses.evaluation.outside_methods import OutsideMethod
from keyx.analyses.review.study import Contender
from keyx.engine.rankers import METHODS
from keyx.engine.settings import MODEL, Settings


def contender_for(settings: Settings | OutsideMethod, usual: Settings | None = None) -> Contender:
    """The contender for these settings. The label has only what differs from the `usual` settings."""
    if isinstance(settings, OutsideMethod):
        return Contender(settings.name, settings.key, f"from {settings.source}")
    method = METHODS[settings.method]
    facts, known = method.facts(settings), method.facts(usual or settings)
    differences = ", ".join(fact for option, fact in facts.items() if fact != known.get(option, fact))
    stated = ", ".join(
        fact for option, fact in facts.items() if option is MODEL or option.is_notable(settings)
    )
    return Contender(f"{method.label} ({differences})" if differences else method.label, method.name, stated)
