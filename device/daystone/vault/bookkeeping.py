"""Small values, by name, that Daystone stores about its own work. Their table is called `notes`."""

from daystone.vault.database import Database


class Bookkeeping:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, name: str) -> str | None:
        value: str | None = self._database.value("SELECT value FROM notes WHERE name = ?", (name,))
        return value

    def put(self, name: str, value: str) -> None:
        self._database.put("notes", name, value)

    def take(self, name: str) -> str | None:
        value: str | None = self._database.value("DELETE FROM notes WHERE name = ? RETURNING value", (name,))
        return value

    def starting_with(self, start: str) -> list[str]:
        sql = "SELECT value FROM notes WHERE instr(name, ?) = 1 ORDER BY name"
        return self._database.column(sql, (start,))

    def add_to_all(self, start: str, more: str) -> None:
        self._database.rows("UPDATE notes SET value = value || ? WHERE instr(name, ?) = 1", (more, start))

    def is_news(self, notice: str) -> bool:
        return self.get(f"told {notice}") is None

    def mark_told(self, notice: str) -> None:
        self.put(f"told {notice}", "")
