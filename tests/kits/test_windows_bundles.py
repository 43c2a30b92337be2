"""What a bundle for Windows holds."""

import re
import subprocess

from blitzc.bundle import layout
from blitzc.cli import main

# In System32 of every edition of Windows 10, with the API sets that its first release has.
WINDOWS_10 = re.compile(
    r"""(advapi32|avicap32|bcrypt|bcryptprimitives|combase|crypt32|d3dcompiler_47|dbghelp|dxgi|gdi32
    |imm32|iphlpapi|kernel32|msvcrt|ncrypt|ntdll|ole32|oleaut32|opengl32|propsys|psapi|rpcrt4
    |secur32|setupapi|shell32|shlwapi|user32|userenv|version|winmm|ws2_32
    |api-ms-win-crt-[a-z]+-l1-1-0|api-ms-win-core-(path-l1-1-0|synch-l1-2-0|winrt-error-l1-1-0)
    )\.dll""",
    re.VERBOSE,
)
MAGIC_OF_PYTHON_3_12 = (3531).to_bytes(2, "little") + b"\r\n"


def imports_of(binary):
    told = subprocess.run(["objdump", "-p", binary], capture_output=True, check=True).stdout
    return {name.decode().lower() for name in re.findall(rb"DLL Name: (\S+)", told)}


def test_every_import_is_in_the_bundle_or_in_windows(project):
    project.bundle_everything("windows")
    binaries = [p for p in project.dist.rglob("*") if p.suffix in (".exe", ".dll", ".pyd")]
    assert {"game.exe", "SDL2.dll", "libblitzembed.dll"} <= {path.name for path in binaries}
    order = (project.dist / layout.ORDER).read_text().split()
    assert sorted(order) == sorted(p.name for p in (project.dist / layout.LIBRARIES).glob("*.dll"))
    for path in binaries:
        place = path.relative_to(project.dist)
        if place.parent == layout.LIBRARIES:
            found = order[: order.index(path.name)]
        elif place.is_relative_to(layout.PACKAGES):
            package = place.relative_to(layout.PACKAGES).parts[0].removesuffix(".libs")
            carried = (project.dist / layout.PACKAGES).glob(f"{package}*.libs/*")
            found = [*order, *(library.name.lower() for library in carried)]
        else:
            found = [] if path.suffix == ".exe" else order
        foreign = imports_of(path) - set(found) - {"game.exe"}
        assert [name for name in foreign if not WINDOWS_10.fullmatch(name)] == [], place

    assert not [file for file in project.files() if re.search(r"\.(py|so|pdb|a|lib|c)$", file)]
    magic = {path.read_bytes()[:4] for path in project.dist.rglob("*.pyc")}
    assert magic == {MAGIC_OF_PYTHON_3_12}
    notices = (project.dist / layout.RUNTIME / "NOTICES.txt").read_text()
    for words in ("vc14_runtime.txt", "python.txt", "libffi.txt", "libsndfile_x64.dll: LGPL"):
        assert words in notices
    for name in ("avcodec", "libx264", "pillow_jxl."):
        assert re.search(f"/{name}.*: .*GPL", notices)


def test_a_3d_game_with_sound_takes_at_most_120_mb(project):
    project.bundle('Graphics3D 8, 8 : LoadMesh "a" : LoadFont "a" : PlayMusic "a"', "windows")
    assert sum(path.stat().st_size for path in project.dist.rglob("*")) <= 120e6


def test_a_console_program_is_one_file_and_saves_are_kept(project):
    project.bundle("Print 1", "windows")
    assert project.files() == ["game.exe"]
    assert all(map(WINDOWS_10.fullmatch, imports_of(project.dist / "game.exe")))
    (project.dist / "save.dat").write_text("level 9")
    (project.source / "blitz.toml").write_text('name = "My Quest: II"')
    project.bundle("Print 2", "windows")
    assert project.files() == ["My Quest II.exe", "save.dat"]

    (project.dist / "My Quest II.exe").write_text("MZ, but another's")
    flags = ["--bundle", "--target", "windows", "-o", str(project.dist)]
    assert main([str(project.source / "game.bb"), *flags]) == 1


def test_a_userlib_brings_what_it_imports(project, capsys):
    project.dll("Physics.DLL", imports=["SOLVER.dll", "kernel32.dll"])
    project.dll("solver.dll", imports=["MSVCP140.dll"])
    project.dll("unrelated.dll")
    (project.source / "userlibs/physics.so").write_text("for Linux")
    decls = '.lib "physics.dll"\nAnswer%()\n.lib "user32.dll"\nGetActiveWindow%()'
    (project.source / "userlibs/physics.decls").write_text(decls)
    project.bundle("Print Answer() + GetActiveWindow()", "windows")
    assert sorted(path.name for path in (project.dist / "userlibs").iterdir()) == [
        *("Physics.DLL", "msvcp140.dll", "solver.dll", "vcruntime140.dll", "vcruntime140_1.dll")
    ]
    assert capsys.readouterr().err == ""


def test_what_a_userlib_delay_loads_goes_beside_the_executable(project, capsys):
    later = ["codec.dll", "extra.dll", "optional.dll", "winmm.dll"]
    project.dll("player.dll", imports=later, delayed=later)
    project.dll("Codec.dll", imports=["tables.dll"])
    project.dll("tables.dll")
    project.dll("../extra.dll")
    (project.source / "userlibs/player.decls").write_text('.lib "player.dll"\nAnswer%()')
    project.bundle("Print Answer()", "windows")
    assert [name for name in project.files() if name.endswith(".dll")] == [
        *("Codec.dll", "extra.dll", "tables.dll"),
        *("userlibs/Codec.dll", "userlibs/player.dll", "userlibs/tables.dll"),
    ]
    assert capsys.readouterr().err == ""


def test_what_will_not_work_on_windows_is_named(project, capsys):
    project.dll("old.dll", machine="x86")
    project.dll("needy.dll", imports=["bass.dll"])
    (project.source / "userlibs/text.dll").write_text("no DLL")
    (project.source / "userlibs/gone.decls").write_text('.lib "gone.dll"\nGone%()')
    (project.source / "art").mkdir()
    for name in ("Sky.png", "sky.png", "why?.png", "aux.wav", "auxiliary.wav"):
        (project.source / "art" / name).touch()
    project.bundle(
        'Print CallDLL("old", "Answer") + Gone()', "windows", "--media", project.source / "art"
    )
    warnings = capsys.readouterr().err.splitlines()
    expected = [
        "the program calls gone.dll, which was not found",
        "players need bass.dll",
        "old.dll is a 32-bit DLL",
        "text.dll is not a library for Windows",
        "does not allow the name art/aux.wav",
        "art/Sky.png and art/sky.png are one name",
        "does not allow the name art/why?.png",
    ]
    for words, warning in zip(expected, warnings, strict=True):
        assert warning.startswith("blitzc: warning: ")
        assert words in warning
