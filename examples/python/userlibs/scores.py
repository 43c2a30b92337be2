import sqlite3


def open_scores(path: str) -> sqlite3.Connection:
    database = sqlite3.connect(path)
    database.execute("CREATE TABLE IF NOT EXISTS scores (name TEXT, points INTEGER)")
    return database


def add_score(database: sqlite3.Connection, name: str, points: int) -> None:
    with database:
        database.execute("INSERT INTO scores VALUES (?, ?)", (name, points))


def score_at(database: sqlite3.Connection, rank: int) -> str:
    query = "SELECT name || ' ' || points FROM scores ORDER BY points DESC LIMIT 1 OFFSET ?"
    row = database.execute(query, (rank - 1,)).fetchone()
    return row[0] if row else ""
