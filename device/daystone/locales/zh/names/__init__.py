"""The names of people and places in Mandarin, which no capital letter marks."""

from daystone.locales.zh.names.finding import find, stands_as_name
from daystone.locales.zh.names.keys import gender, key, might_be_same

__all__ = ["find", "gender", "key", "might_be_same", "stands_as_name"]
