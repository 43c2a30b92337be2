"""Which files of Python, the host and its packages a bundle takes."""

import re
from collections.abc import Callable, Container, Iterator
from functools import partial
from importlib.metadata import Distribution
from pathlib import Path

import blitznative
from blitzc.bundle.layout import COMPILED_MODULES, NATIVE, PACKAGES, STDLIB, Files
from blitzc.bundle.needs import Needs
from blitzc.diagnostics import BuildError
from blitzc.installation import host_folder

UNUSED_IN_PACKAGES = re.compile(
    r"""(^|/)(\.\.|__pycache__|tests|testing|f2py|distutils|include|_pyinstaller)/
    | \.(pyi|pxd|c|a|lib|typed)$ | /RECORD$ | /direct_url.json$ | _tests\.cp | /_imagingtk\.
    | ^numpy/(fft/|random/|_core/_simd)
    | ^opencc/clib/(bin|lib|lib64|share)/
    | ^pretty_midi/(?!TimGM6mb\.sf2)
    | ^sdl2/(ext/|examples/|test/|sdl(gfx|image|mixer|ttf))
    | ^sdl2dll/dll/(?!libSDL2-|SDL2\.|libxmp)""",
    re.VERBOSE,
)
# The libraries that a wheel carries are only copied if a module that is copied needs them.
CARRIED_BY_A_WHEEL = re.compile(r"[^/]+\.libs/.+")
# SDL's wheel also holds its add-ons, which stay behind.
UNUSED_LICENCES = re.compile(r"pysdl2_dll-.*/libs/SDL2_(?!mixer/LICENSE.xmp)")
# Parts of the names of files.
ONLY_AS_EXTRAS = {"PIL/_avif.": "avif", "/libxmp": "xmp", "/LICENSE.xmp": "xmp"}
UNUSED_IN_NATIVE = re.compile(r"(__pycache__|include|lib|source)/ | .*\.pyi$", re.VERBOSE)
UNUSED_IN_STDLIB = re.compile(
    r"""(.*/)?__pycache__/ | (site|dist)-packages/ | config- | (site|user)customize
    | (test|idlelib|tkinter|turtle|ensurepip|lib2to3|pydoc_data|distutils|venv|curses|dbm)
    | (_pyrepl|msilib) | lib-dynload/ | .*/tests?/ | .*\.orig$""",
    re.VERBOSE,
)
UNUSED_COMPILED = re.compile(
    r"""_test | _ctypes_test | _?xx | _tkinter | _curses | readline
    | _g?dbm | nis | _crypt | _uuid | _zstd | _msi | _wmi | .*\.ico$""",
    re.VERBOSE,
)
ONLY_FOR_USERLIBS = re.compile(
    r"""pydoc | sqlite3 | unittest | doctest | xmlrpc | wsgiref
    | _sqlite3 | _hashlib | _bz2 | _lzma | _codecs_ | pyexpat | _elementtree""",
    re.VERBOSE,
)
UNUSED_IN_LISTED_PACKAGES = re.compile(r"(^|/)(\.\.|__pycache__|tests)/|/(RECORD|direct_url.json)$")


def python_files(stdlib: Path, compiled_modules: Path, extras: Container[str] = ()) -> Files:
    def is_unused(never: re.Pattern[str], name: str) -> object:
        return (
            never.match(name)
            or (name.startswith("_ssl") and "tls" not in extras)
            or (ONLY_FOR_USERLIBS.match(name) and "standard library" not in extras)
        )

    files = folder_files(stdlib, STDLIB, partial(is_unused, UNUSED_IN_STDLIB))
    compiled = folder_files(compiled_modules, COMPILED_MODULES, partial(is_unused, UNUSED_COMPILED))
    return files | compiled


def host_files() -> Files:
    """Less the libraries, which differ by target."""
    host = host_folder()
    files = folder_files(host, PACKAGES / host.name, UNUSED_IN_PACKAGES.search)
    return files | folder_files(blitznative.FOLDER, NATIVE, UNUSED_IN_NATIVE.match)


def package_files(distribution: Distribution, needs: Needs) -> tuple[Files, Files]:
    """Return those that are used, and the libraries that it carries."""
    files = distribution.files
    if not files:
        raise BuildError(
            f"{distribution.name} came with the system, and has no list of its files\n"
            "For bundles, install blitzc in a virtual environment without the system's packages"
        )
    unneeded = [part for part, extra in ONLY_AS_EXTRAS.items() if extra not in needs.extras]
    used: Files = {}
    carried: Files = {}
    for file in files:
        name = str(file)
        unused = UNUSED_LICENCES if ".dist-info/licenses/" in name else UNUSED_IN_PACKAGES
        if not unused.search(name) and not any(part in name for part in unneeded):
            kind = carried if CARRIED_BY_A_WHEEL.fullmatch(name) else used
            kind[PACKAGES / file] = Path(file.locate())
    return used, carried


def whole_package(distribution: Distribution) -> tuple[Files, Files]:
    """Return all the files of one that the project lists, and again the libraries among them."""
    files = [f for f in distribution.files or () if not UNUSED_IN_LISTED_PACKAGES.search(str(f))]
    places = {PACKAGES / file: Path(file.locate()) for file in files}
    carried = (PACKAGES / file for file in files if CARRIED_BY_A_WHEEL.fullmatch(str(file)))
    return places, {place: places[place] for place in carried}


def distributions(
    wanted: set[str], find: Callable[[str], Distribution | None]
) -> Iterator[Distribution]:
    """Yield these and what they need, as far as there is such a thing."""
    names = sorted(wanted)
    for name in names:  # which grows meanwhile
        distribution = find(name)
        if not distribution and name in wanted:
            raise BuildError(f"this bundle needs a package: pip install {name}")
        if distribution:
            for requirement in distribution.requires or []:
                needed = re.split(r"[^\w.-]", requirement)[0].lower().replace("_", "-")
                if "extra" not in requirement and needed not in names:
                    names.append(needed)
            yield distribution


def folder_files(folder: Path, place: Path, is_unused: Callable[[str], object]) -> Files:
    return {
        place / path.relative_to(folder): path
        for entry in folder.iterdir()
        # Asked of the entry first, so that a large folder that is not wanted is not even read.
        if not is_unused(f"{entry.name}/")
        for path in (entry, *entry.rglob("*"))
        if not is_unused(path.relative_to(folder).as_posix()) and path.is_file()
    }
