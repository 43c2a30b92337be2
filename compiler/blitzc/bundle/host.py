"""Copies Python, the host and all else that a program needs into a bundle."""

import importlib.util
import marshal
import re
import shutil
from collections.abc import Callable, Iterator
from importlib import metadata
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType

import blitznative
from blitzc import platform
from blitzc.bundle.needs import Needs, host_folder
from blitzc.bundle.notices import write_notices
from blitzc.diagnostics import BuildError
from blitzc.installation import Installation, this_installation
from blitzc.platform import Bundler, Target

RUNTIME = "blitz-runtime"
LIBPYTHON = Path(RUNTIME, "lib", "libpython")
LIBRARIES = Path(RUNTIME, "lib", "system")
STDLIB = Path(RUNTIME, "python")
PACKAGES = Path(RUNTIME, "packages")
NATIVE = PACKAGES / blitznative.FOLDER.name
BUNDLED_WITHOUT_HOST = Installation("", "", "", str(LIBRARIES))

UNUSED_IN_PACKAGES = re.compile(
    r"""(^|/)(\.\.|__pycache__|tests|testing|f2py|distutils|include|_pyinstaller)/
    | \.(pyi|pxd|a|typed)$ | /RECORD$ | /direct_url.json$ | _tests\.cpython | /_imagingtk\.
    | ^numpy/(fft/|random/|_core/_simd)
    | ^sdl2/(ext/|examples/|test/|sdl(gfx|image|mixer|ttf)) | ^sdl2dll/dll/(?!libSDL2-)""",
    re.VERBOSE,
)
# The libraries that a wheel carries are only copied if a module that is copied needs them.
CARRIED_BY_A_WHEEL = re.compile(r"[^/]+\.libs/.+")
# SDL's wheel also holds its add-ons, which stay behind.
UNUSED_LICENCES = re.compile(r"pysdl2_dll-.*/libs/SDL2_")
AVIF_CODEC = "PIL/_avif."
UNUSED_IN_STDLIB = re.compile(
    r"""(.*/)?__pycache__/ | (site|dist)-packages/ | config- | (site|user)customize
    | (test|idlelib|tkinter|turtle|ensurepip|lib2to3|pydoc|distutils|venv|sqlite3|curses|dbm)
    | (unittest|doctest|xmlrpc|wsgiref|_pyrepl) | lib-dynload/ | .*/tests?/""",
    re.VERBOSE,
)
UNUSED_COMPILED = re.compile(
    r"""_test | _ctypes_test | _?xx | _tkinter | _sqlite3 | _ssl | _hashlib | _curses | readline
    | _g?dbm | nis | _crypt | _uuid | _bz2 | _lzma | _zstd | _codecs_""",
    re.VERBOSE,
)

Files = dict[Path, Path]
"""By its place in the bundle, where each file comes from."""


def copy_host(bundle: Path, needs: Needs, target: Target) -> Installation:
    """Return the paths of the copy, relative to the bundle."""
    installation = this_installation()
    system = platform.bundler(target)
    libpython = LIBPYTHON.with_suffix(target.library_suffix)
    python = {libpython: Path(installation.libpython)} | python_files(system)
    packages = package_files(needs)
    named = {path.name: path for path in map(system.find_library, needs.libraries)}

    binaries = [path for path in (python | packages).values() if system.is_library(path)]
    libraries = named | system.libraries_behind([*binaries, *named.values()])
    for name, path in list(libraries.items()):
        if CARRIED_BY_A_WHEEL.fullmatch(carried := f"{path.parent.name}/{name}"):
            packages[PACKAGES / carried] = libraries.pop(name)

    borrowed = {LIBRARIES / name: path for name, path in libraries.items()}
    borrowed |= asset_files(needs, system)
    licences = system.licences_of(borrowed.values())
    texts = licences.notices | licences.cited
    notices = {Path(RUNTIME, "licences", f"{name}.txt"): path for name, path in texts.items()}
    for place, path in (python | packages | borrowed | notices).items():
        copy_file(path, bundle, place)
    system.strip_debugging(bundle / place for place in python if system.is_library(place))

    (bundle / LIBRARIES).mkdir(exist_ok=True)
    order = system.loading_order(libraries)
    (bundle / LIBRARIES / "order.txt").write_text("".join(f"{name}\n" for name in order))
    write_notices(bundle / RUNTIME, licences)
    return Installation(
        str(libpython), RUNTIME, str(NATIVE), str(LIBRARIES), installation.fingerprint
    )


def python_files(system: Bundler) -> Files:
    stdlib, compiled = system.python_folders()
    files = folder_files(stdlib, STDLIB, UNUSED_IN_STDLIB.match)
    return files | folder_files(compiled, STDLIB / compiled.name, UNUSED_COMPILED.match)


def package_files(needs: Needs) -> Files:
    files: Files = {}
    for folder in (host_folder(), blitznative.FOLDER):
        files |= folder_files(folder, PACKAGES / folder.name, UNUSED_IN_PACKAGES.search)
    for distribution in distributions(needs.packages):
        if not distribution.files:
            raise BuildError(
                f"{distribution.name} came with the system, and has no list of its files\n"
                "For bundles, install blitzc in a virtual environment without the system's packages"
            )
        for file in distribution.files:
            name = str(file)
            unused = UNUSED_LICENCES if ".dist-info/licenses/" in name else UNUSED_IN_PACKAGES
            is_unused = unused.search(name)
            is_unneeded = name.startswith(AVIF_CODEC) and "avif" not in needs.extras
            if not (is_unused or is_unneeded or CARRIED_BY_A_WHEEL.fullmatch(name)):
                files[PACKAGES / file] = Path(file.locate())
    return files


def distributions(wanted: set[str]) -> Iterator[metadata.Distribution]:
    """Yield these and what they need, as far as that is installed."""
    names = sorted(wanted)
    for name in names:  # which grows meanwhile
        try:
            distribution = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            if name in wanted:
                raise BuildError(f"this bundle needs a package: pip install {name}") from None
            continue
        for requirement in distribution.requires or []:
            needed = re.split(r"[^\w.-]", requirement)[0].lower()
            if "extra" not in requirement and needed not in names:
                names.append(needed)
        yield distribution


def asset_files(needs: Needs, system: Bundler) -> Files:
    fonts = (font for pattern in needs.fonts for font in system.find_fonts(pattern))
    files = {NATIVE / blitznative.BUNDLED_FONTS.name / font.name: font for font in fonts}
    if "sound font" in needs.extras:
        files[NATIVE / blitznative.BUNDLED_SOUND_FONT.name] = system.find_sound_font()
    return files


def folder_files(folder: Path, place: Path, is_unused: Callable[[str], object]) -> Files:
    return {
        place / path.relative_to(folder): path
        for entry in folder.iterdir()
        # Asked of the entry first, so that a large folder that is not wanted is not even read.
        if not is_unused(f"{entry.name}/")
        for path in (entry, *entry.rglob("*"))
        if not is_unused(str(path.relative_to(folder))) and path.is_file()
    }


def copy_file(path: Path, bundle: Path, place: Path) -> None:
    """Python goes as bytecode, or each start from a read-only folder would compile it again."""
    target = bundle / place
    target.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".py":
        code = SourceFileLoader(path.stem, str(path)).get_code(path.stem)
        assert code
        header = importlib.util.MAGIC_NUMBER + bytes(12)
        target.with_suffix(".pyc").write_bytes(header + marshal.dumps(refiled(code, str(place))))
    else:
        shutil.copyfile(path, target)


def refiled(code: CodeType, file: str) -> CodeType:
    """Players have no business with the names of the author's folders."""
    constants = (refiled(c, file) if isinstance(c, CodeType) else c for c in code.co_consts)
    return code.replace(co_filename=file, co_consts=tuple(constants))
