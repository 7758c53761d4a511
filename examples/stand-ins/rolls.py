"""Random draws that `rulebook mark` can decide.

Under `mark`, each call takes the next result from RULEBOOK_ROLLS. Anywhere else, it is random.
"""

import json
import os
import random

_results = json.loads(os.environ.get("RULEBOOK_ROLLS", "null"))


def _next(is_possible):
    """Takes the next result, which the call must have been able to give."""
    if not _results:
        raise RuntimeError("this program makes more random draws than the game does")
    result = _results.pop(0)
    if not is_possible(result):
        raise RuntimeError(f"the game draws {result}, which this call could not give")
    return result


def chance(probability):
    """Returns True with this probability."""
    if _results is None:
        return random.random() < probability
    return _next(lambda result: isinstance(result, bool) and (probability > 0 if result else probability < 1))


def randint(low, high):
    """Returns a whole number from low to high. Both are included."""
    if _results is None:
        return random.randint(low, high)
    return _next(lambda result: result in range(low, high + 1))


def choice(items):
    """Returns one of the items. str(item) must be its name in the game."""
    if _results is None:
        return random.choice(items)
    names = [str(item) for item in items]
    return items[names.index(str(_next(lambda result: str(result) in names)))]


def shuffled(items):
    """Returns the items in a new order, which are named as for `choice`."""
    if _results is None:
        return random.sample(items, len(items))
    order = _next(lambda result: sorted(map(str, result)) == sorted(map(str, items)))
    left = list(items)
    return [left.pop([str(item) for item in left].index(str(name))) for name in order]
