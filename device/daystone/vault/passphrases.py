"""Passphrases that can withstand guessing, since a backup carries the key that they wrap."""

import unicodedata

from daystone.base.errors import BadInputError

# zxcvbn's highest score: it estimates at least this many guesses.
FEWEST_GUESSES = 10**10
_WELL_KNOWN_GUESSES = 10**6
_SUGGESTED_WORDS = 6
# zxcvbn slows down steeply on more, and that much of a passphrase has to be enough.
_LONGEST_JUDGED = 72
_OBVIOUS = ["daystone", "diary", "journal", "passphrase", "riji", "mima", "日记", "密码", "我的", "我爱你"]


def as_typed_anywhere(passphrase: str) -> str:
    """Keyboards and editors differ in accents, character width and line ends."""
    return unicodedata.normalize("NFKC", passphrase).strip()


def is_guessable(passphrase: str) -> bool:
    from zxcvbn import zxcvbn

    judged = as_typed_anywhere(passphrase)[:_LONGEST_JUDGED]
    if not judged or zxcvbn(judged, _OBVIOUS)["guesses"] < FEWEST_GUESSES:
        return True
    # Its lists of leaked passwords have no spaces.
    return bool(zxcvbn("".join(judged.split()), _OBVIOUS)["guesses"] < _WELL_KNOWN_GUESSES)


def check_new_passphrase(passphrase: str) -> None:
    if is_guessable(passphrase):
        raise BadInputError(
            "That passphrase is too easy to guess. Use five or six unrelated words, or at least ten Chinese "
            "characters that are not a saying. `daystone passphrase suggest` makes one."
        )


def suggest() -> str:
    """Words drawn from the EFF's list of 7,776: 77 bits."""
    from xkcdpass import xkcd_password

    words = xkcd_password.generate_wordlist(xkcd_password.locate_wordfile("eff-long"), min_length=3)
    return str(xkcd_password.generate_xkcdpassword(words, numwords=_SUGGESTED_WORDS))
