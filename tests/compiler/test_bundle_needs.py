"""What goes into a bundle, held against what the host's source imports and opens."""

import ast
import re
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import pytest

from blitzc import platform
from blitzc.bundle import from_machine, needs, selection
from blitzc.commands import Commands

HOST = Path(find_spec("blitzrt").origin).parent
SOURCES = {
    ".".join(path.relative_to(HOST.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in HOST.rglob("*.py")
    if not path.is_relative_to(HOST / "platform/windows")  # which cannot be imported here
}
# The host says so when these are missing, and they come with a suffix.
ON_DEMAND = {"blitzrt.formats.movies.video": ".avi", "pillow_jxl": ".jxl"}
NEVER_BUNDLED = {"llvmlite.binding"}  # for --watch
NOT_INSTALLED_HERE = {"blitzrt.platform.windows", "tinysoundfont"}
# These must match the drivers and the desktop.
THE_PLAYERS_OWN = {"libvulkan.so.1", "libX11.so.6"}
WITHOUT_OR_BESIDE_GRAPHICS = ["audio", "movies", "netplay", "sockets", "system"]
WITHOUT_OR_BESIDE_GRAPHICS += ["files", "machine", "strings", "web"]
NAMED_IN_A_STRING = re.compile(r'(?:import_module\(|Codec\("\w+", )"([\w.]+)"')


def imports_in(tree):
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module
            yield from {f"{node.module}.{alias.name}" for alias in node.names} & SOURCES.keys()
        elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            yield from imports_in(node)


@cache
def makers_of_parts():
    tree = ast.parse(SOURCES["blitzrt.parts"].read_text())
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


def imports_of_part(name):
    """With those of the parts that it is given."""
    makers, names = makers_of_parts(), set()
    more = {name}
    while more := (more & makers.keys()) - names:
        names |= more
        more = {getattr(node, "id", "") for part in more for node in ast.walk(makers[part])}
    return {module for part in names for module in imports_in(makers[part])}


@cache
def imports_of(module):
    """A part counts for the commands and hooks that ask for it."""
    if module not in SOURCES or module == "blitzrt.parts":
        return set()
    text = SOURCES[module].read_text()
    tree, package = ast.parse(text), module.rpartition(".")[0] or module
    found = {package, *imports_in(tree), *NAMED_IN_A_STRING.findall(text)}
    if package in ("blitzrt.commands", "blitzrt.hooks"):
        for node in ast.walk(tree):
            if isinstance(node, ast.arg):
                found |= imports_of_part(node.arg.removeprefix("get_"))
    return found


def reached_from(modules, suffixes):
    absent = {module for module, suffix in ON_DEMAND.items() if suffix not in suffixes}
    reached = set(modules)
    if reached >= modules_of("audio") and "blitzrt.commands.images" not in reached:
        absent.add("blitzrt.formats.pictures.general")  # sound shares files with pictures, no codec
    while more := set().union(*map(imports_of, reached)) - reached - absent:
        reached |= more
    return reached


def modules_of(group):
    return {f"blitzrt.{kind}.{group}" for kind in ("commands", "hooks")} & SOURCES.keys()


@cache
def standard_library(*extras):
    return set(selection.python_files(*platform.lender().python_folders(), extras).values())


def left_out(modules, groups, suffixes=frozenset(), more_packages=()):
    """Return what these modules import, and a bundle for those groups of commands lacks."""
    commands = [command for command in Commands().values() if command.group in groups]
    needed = needs.needs_of(commands, suffixes, "linux")
    needed.packages.update(more_packages)
    packages, _ = from_machine.package_files(needed)
    files = standard_library(*needed.extras & {"tls"}) | set(packages.values())
    foreign = reached_from({"blitzrt.boot", *modules}, suffixes) - SOURCES.keys()
    foreign -= NOT_INSTALLED_HERE | NEVER_BUNDLED
    places = {name: find_spec(name) for name in foreign - set(sys.builtin_module_names)}
    return {
        name
        for name, spec in places.items()
        if spec.has_location and Path(spec.origin) not in files and "blitznative" not in name
    }


@pytest.mark.parametrize("group", WITHOUT_OR_BESIDE_GRAPHICS)
def test_a_bundle_for_one_group_has_all_that_it_imports(group):
    assert modules_of(group)
    assert left_out(modules_of(group), {group}) == set()


def test_a_bundle_with_graphics_alone_has_all_that_they_import():
    apart = set().union(*map(modules_of, WITHOUT_OR_BESIDE_GRAPHICS))
    apart |= {"blitzrt.commands.errors"} | modules_of("shaping") | modules_of("line_breaks")
    entries = {name for name in SOURCES if re.match(r"blitzrt\.(commands|hooks)\.", name)} - apart
    # Model readers are imported by a computed name.
    readers = {name for name in SOURCES if re.match(r"blitzrt\.formats\.(models|gltf)", name)}
    assert left_out(entries | readers, {"drawing"}) == set()


def test_a_bundle_that_wraps_text_has_all_that_it_imports():
    assert left_out(modules_of("line_breaks"), {"text"}) == set()


@pytest.mark.parametrize(
    ("commands", "encoding", "expected"),
    [
        ("text print", "utf-8", ""),
        ("setblend drawimage", "utf-8", ""),
        ("wrappedtext", "utf-8", "unicode-segmentation-rs"),
        ("setblend print", "", "unicode-segmentation-rs uharfbuzz"),
        ("setblend text", "cp1256", "unicode-segmentation-rs uharfbuzz python-bidi"),
    ],
)
def test_text_brings_only_the_packages_that_it_can_need(commands, encoding, expected):
    found = needs.needs_of(map(Commands().get, commands.split()), set(), "linux", encoding)
    for_text = {"unicode-segmentation-rs", "uharfbuzz", "python-bidi"}
    assert found.packages & for_text == set(expected.split())


def test_the_largest_bundle_has_all_that_the_host_imports():
    groups = {command.group for command in Commands().values()}
    for_dlls = [name for part in needs.host_parts().values() if part.dlls for name in part.packages]
    assert left_out(SOURCES, groups, set(ON_DEMAND.values()), for_dlls) == set()


def test_a_missing_package_would_be_noticed(monkeypatch):
    parts = needs.host_parts()
    parts["files"].packages.remove("simplejpeg")
    monkeypatch.setattr(needs, "host_parts", lambda: parts)
    assert left_out({"blitzrt.commands.images"}, {"images"}) == {"simplejpeg"}


def test_the_host_declares_its_needs_for_real_commands():
    commands, parts = list(Commands().values()), needs.host_parts()
    for part in parts.values():
        assert {*part.commands, *part.beside} <= {command.name for command in commands}
        assert {*part.groups, *(part.all_groups_but or ())} <= {c.group for c in commands}
    loaders = [
        command for command in commands if re.match("(Load|Save(?!Folder))[A-Z3]", command.name)
    ]
    without_pictures = {c.name for c in loaders if not parts["pictures"].serves(c)}
    assert without_pictures == {
        *("LoadSound", "Load3DSound", "LoadFont", "LoadMD2", "LoadAnimSeq", "LoadShader")
    }


def test_the_libraries_that_the_host_opens_come_along():
    texts = "".join(path.read_text() for path in SOURCES.values())
    bundled = needs.needs_of(Commands().values(), {".mid"}, "linux").libraries
    assert set(re.findall(r'"(lib\w+\.so\.\d+)"', texts)) == set(THE_PLAYERS_OWN)
    assert set(re.findall(r'open_library\(\s*"(\w+)"', texts)) == set(bundled)


@pytest.mark.parametrize(
    ("commands", "media", "source", "wanted", "unwanted"),
    [
        ("opentcpstream", "", "", "cffi", "numpy"),
        ("graphics rect", "a.jxl", "", "wgpu", "pillow-jxl-plugin"),
        ("loadmesh", "a.png", "", "simplejpeg", "pillow-jxl-plugin"),
        ("loadmesh", "a.jxl", "", "pillow-jxl-plugin", "miniaudio"),
        ("savebuffer", "", 'name$ + ".JXL"', "pillow-jxl-plugin", "miniaudio"),
        ("loadsound", "a.mid", "", "soundfile", "wgpu"),
        ("playmusic", "a.ogg", "x.mid = New mid", "openmpt", "fluidsynth"),
        ("playmusic", "A.MID", "", "fluidsynth", "pillow"),
        ("openmovie", "a.gif", "", "pillow", "av"),
        ("openmovie", "a.avi", "", "av", "openmpt"),
    ],
)
def test_only_what_the_commands_need(commands, media, source, wanted, unwanted):
    suffixes = needs.suffixes_of([Path(media)], [source])
    found = needs.needs_of(map(Commands().get, commands.split()), suffixes, "linux")
    names = found.packages | set(found.libraries)
    assert wanted in names
    assert unwanted not in names
