"""A project's settings, from the blitz.toml beside its main source."""

import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from blitzc import dialects, warning_names
from blitzc.diagnostics import BuildError, nearest_or_all
from blitzc.encoding import encoding_named
from blitzc.paths import find_file
from blitzc.platform import Identity
from blitzc.source import read_bytes

FILE = "blitz.toml"
DEFAULT_MAIN = "main.bb"
BUNDLES = "dist"
TEXTS = ("main", "name", "version", "icon", "dialect", "encoding")
LISTS = ("userlibs", "media", "warnings", "packages")
SWITCHES = ("compress-textures",)
KEYS = TEXTS + LISTS + SWITCHES
PACKAGE = re.compile(r"(?a)[A-Za-z0-9][\w.-]*(\[[\w, -]+\])?( *([=~!<>]=|[<>]) *[\w.*+]+ *+,?)*")
MAX_BYTES = 1 << 20
MAX_KEY_PARTS = 100
# tomllib takes memory with the square of their number. This is compiled on first use.
LONG_KEY = (
    rf"""(?:\.[ \t]*+(?:[\w-]++|'[^'\n]*+'|"(?:[^"\\\n]|\\.)*+")[ \t]*+){{{MAX_KEY_PARTS}}}"""
)
CHOICES = {"dialect": dialects.OF_PROGRAMS}


class Project(NamedTuple):
    main: Path
    name: str = ""
    version: str = ""
    icon: Path | None = None
    encoding: str | None = None
    dialect: str | None = None
    userlibs: tuple[Path, ...] = ()
    media: tuple[Path, ...] = ()
    warnings: tuple[str, ...] = ()
    packages: tuple[str, ...] = ()  # of Python, as pip names them
    bundles: Path | None = None  # the folder for them, unless -o names another
    compress_textures: bool = False

    @property
    def identity(self) -> Identity:
        return Identity(self.name, self.version, self.icon)


def find_project(source: Path | None) -> Project | None:
    """`source` may be a main source, a project's folder, or None for the current one."""
    folder = Path() if source is None else source if source.is_dir() else source.parent
    if not (file := find_file(folder, FILE.encode())):
        return Project(source) if source else None
    settings = Settings(file)
    project = Project(
        folder / DEFAULT_MAIN,
        encoding=settings.encoding(),
        dialect=settings.values.get("dialect"),
        userlibs=settings.paths("userlibs"),
        warnings=tuple(settings.values.get("warnings", ())),
        packages=settings.packages(),
    )
    if "main" in settings.values:
        project = project._replace(main=settings.path("main", settings.values["main"]))
        if project.main.parent.resolve() != folder.resolve():
            raise settings.error("main", "must name a file in the same folder")
    if source and source != folder:
        # Another program in the folder, such as a level editor, is not the game.
        is_another = "main" in settings.values and source.resolve() != project.main.resolve()
        project = project._replace(main=source)
        if is_another:
            return project
    icon = settings.values.get("icon")
    return project._replace(
        name=settings.values.get("name", ""),
        version=settings.values.get("version", ""),
        icon=settings.path("icon", icon) if icon else None,
        media=settings.paths("media"),
        bundles=folder / BUNDLES,
        compress_textures=settings.values.get("compress-textures", False),
    )


def project_around(path: Path) -> Project | None:
    """Return that of the nearest blitz.toml above a file."""
    folders = (folder for folder in path.parents if find_file(folder, FILE.encode()))
    return next(map(find_project, folders), None)


def read_toml(file: Path) -> dict[str, Any]:
    import tomllib

    if len(data := read_bytes(file)) > MAX_BYTES:
        raise BuildError(f"{file} is past the limit of {MAX_BYTES >> 20} MB for settings")
    try:
        if re.search(LONG_KEY, text := data.decode("utf-8-sig")):
            raise BuildError(f"{file} has a key past the limit of {MAX_KEY_PARTS} parts")
        return tomllib.loads(text)
    except UnicodeDecodeError:
        raise BuildError(f"{file} is not UTF-8; save it as that") from None
    except tomllib.TOMLDecodeError as error:
        advice = "; write paths with /" if "'\\'" in str(error) or "hex" in str(error) else ""
        raise BuildError(f"{file}: {error}{advice}") from None
    except ValueError:
        raise BuildError(f"{file} has a number that is too long") from None
    except RecursionError:
        raise BuildError(f"{file} has lists or tables that are nested too deeply") from None


class Settings:
    """The file's values, each of the right type."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.values = read_toml(file)
        for key, value in self.values.items():
            self.check(key, value)

    def check(self, key: str, value: object) -> None:
        if key not in KEYS:
            advice = nearest_or_all(key, KEYS, "keys")
            raise BuildError(f"{self.file}: there is no key '{key}'{advice}")
        if key in SWITCHES:
            if not isinstance(value, bool):
                raise self.error(key, "must be true or false, without quotes")
            return
        items = value if key in LISTS and isinstance(value, list) else [value]
        for item in items:
            if not isinstance(item, str):
                raise self.error(
                    key, f"must be {'a list of texts' if key in LISTS else 'a text'} in quotes"
                )
            if re.search(r"[\0-\x1f\x7f-\x9f]", item):
                raise self.error(key, f"holds a control character: {item!r}; write paths with /")
            if key in CHOICES and item not in CHOICES[key]:
                raise self.error(key, f"may only be {' or '.join(CHOICES[key])}, not '{item}'")
            if key == "warnings" and (problem := warning_names.problem_with(item)):
                raise BuildError(f"{self.file}: {problem}")
        if key in LISTS:
            self.values[key] = items

    def error(self, key: str, problem: str) -> BuildError:
        return BuildError(f"{self.file}: '{key}' {problem}")

    def encoding(self) -> str | None:
        name = self.values.get("encoding")
        if name is not None and not encoding_named(name):
            raise self.error("encoding", f"must be like utf-8, 1251 or shift-jis, not '{name}'")
        return name and encoding_named(name)

    def packages(self) -> tuple[str, ...]:
        for written in self.values.get("packages", ()):
            if not PACKAGE.fullmatch(written):
                raise self.error(
                    "packages", f"takes names like numpy or numpy==2.3, not '{written}'"
                )
        return tuple(self.values.get("packages", ()))

    def paths(self, key: str) -> tuple[Path, ...]:
        return tuple(self.path(key, written) for written in self.values.get(key, ()))

    def path(self, key: str, written: str) -> Path:
        """As in a program, both slashes separate, and letter case does not matter."""
        if found := find_file(self.file.parent, written.encode(), "utf-8", os.path.exists):
            return found
        raise self.error(key, f"names '{written}', which does not exist")
