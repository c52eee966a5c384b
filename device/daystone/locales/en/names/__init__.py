"""The names of people and places in English, with capital letters or without."""

from daystone.locales.en.names.finding import find, stands_as_name
from daystone.locales.en.names.keys import gender, key, might_be_same

__all__ = ["find", "gender", "key", "might_be_same", "stands_as_name"]
