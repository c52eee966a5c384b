"""The database's formats. Format N is what the first N migrations make; a released one is never edited."""

from daystone.vault.migrations import format_1, format_2, format_3, format_4

MIGRATIONS = (format_1.STATEMENTS, format_2.STATEMENTS, format_3.STATEMENTS, format_4.STATEMENTS)
