"""What a command would spend its first seconds on. `tests.forking` does it once, and forks from there."""

import gc
from importlib import import_module
from pkgutil import walk_packages

import daystone
from daystone.text.words import content_stems
from daystone.vault import keys, passphrases
from tests.forking import LIGHT_STRETCHING_KIB, seed_voices

for module in walk_packages(daystone.__path__, "daystone."):
    if not module.name.endswith("__main__"):
        import_module(module.name)
seed_voices()
content_stems("swam 游泳")
passphrases.is_guessable("warm")
keys.STRETCHING_KIB = LIGHT_STRETCHING_KIB
# Or each command would copy all that memory in collecting its garbage.
gc.freeze()
