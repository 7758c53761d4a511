"""Random draws that `rulebook mark` can decide.

Under `mark`, each call takes the next result from RULEBOOK_ROLLS. Anywhere else, it is random.
"""

import json
import os
import random

_results = json.loads(os.environ.get("RULEBOOK_ROLLS", "null"))


def chance(probability):
    """Returns True with this probability."""
    if _results is None:
        return random.random() < probability
    if probability <= 0 or probability >= 1:
        return choice([probability >= 1])
    return choice([True, False])


def randint(low, high):
    """Returns a whole number from low to high. Both are included."""
    if _results is None:
        return random.randint(low, high)
    result = _next()
    if type(result) is not int or not low <= result <= high:
        raise _mismatch(result, f"{low} to {high}")
    return result


def choice(items):
    """Returns one of the items. str(item) must be its name in the game."""
    if _results is None:
        return random.choice(items)
    return _find(_next(), items)


def shuffled(items):
    """Returns a new list of the items, in a random order. They are named as for `choice`."""
    left = list(items)
    if _results is None:
        return random.sample(left, len(left))
    order = _next()
    if type(order) is not list or len(order) != len(left):
        raise _mismatch(order, f"the orders of {len(left)} items")
    return [left.pop(left.index(_find(name, left))) for name in order]


def _next():
    if not _results:
        raise RuntimeError("this program makes more random draws than the game does")
    return _results.pop(0)


def _find(result, items):
    for item in items:
        if str(item) in (f"{result}", f"{result}.0"):  # The game writes 2.0 as 2.
            return item
    raise _mismatch(result, [str(item) for item in items])


def _mismatch(result, possible):
    return RuntimeError(f"the game draws {result} here, but this program draws from {possible}")
