"""One round of the soak."""

import random
import warnings
from contextlib import chdir

from tests.cart.projects import write


def play_round(target, folder, seed=None):
    """Whether the target's files are accepted with one spoilt, or with none if there is no seed."""
    files = dict(target.files)
    if seed is not None:
        chance = random.Random(seed)
        name, spoil = chance.choice(list(target.victims.items()))
        files[name] = spoil(chance, files[name])
    with chdir(write(folder, files)), warnings.catch_warnings(action="error"):
        return target.use()
