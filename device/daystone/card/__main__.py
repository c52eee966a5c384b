import sys

from daystone.base.errors import DaystoneError, explained
from daystone.card.starting import Card, run

card, exit_code, must_restart = Card(), 0, False
# One step failing must not keep the diary from starting.
for step in (card.grow, card.link_models, card.obey_boot_file, card.hand_over):
    try:
        with explained():
            must_restart |= bool(step())
    except DaystoneError as error:
        print(f"{step.__name__}: {error}", file=sys.stderr)
        exit_code = 1
if must_restart:
    run("systemctl", "reboot", "--no-block")
sys.exit(exit_code)
