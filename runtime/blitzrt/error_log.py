"""The file that a player can send to a game's author after a runtime error."""

import time
from pathlib import Path

import platformdirs

from blitzrt.platform import system


def write_log(program: str, error: str, notes: str, facts: dict[str, str]) -> Path | None:
    """Replace the program's log, and return its path unless it could not be written."""
    facts = {"Time": time.strftime("%Y-%m-%d %H:%M:%S %z"), "System": system.version(), **facts}
    parts = [error, "".join(f"{name}: {value}\n" for name, value in facts.items())]
    if notes:
        parts.append(f"Before the error:\n{notes}")
    try:
        path = platformdirs.user_log_path("blitzc", False, ensure_exists=True) / f"{program}.log"
        path.write_text("\n".join(parts), encoding="utf-8", errors="replace")
    except OSError:
        return None
    return path
