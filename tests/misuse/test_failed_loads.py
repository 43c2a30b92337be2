"""The error about a handle of 0 names the loads that may have given it."""

import os
import subprocess

import pytest

from harness import Blitz

MISSING = "could not be loaded: there is no such file"
NOT_OPENED = "could not be opened: there is no such"
CASES = {
    'DrawImage LoadImage("gone"), 0, 0': f'"gone" {MISSING}',
    'DrawImage LoadAnimImage("gone", 1, 1, 0, 1), 0, 0': f'"gone" {MISSING}',
    'ScaleTexture LoadTexture("gone"), 1, 1': f'"gone" {MISSING}',
    'ScaleTexture LoadAnimTexture("gone", 1, 1, 1, 0, 1), 1, 1': f'"gone" {MISSING}',
    'AtlasTexture LoadAtlas("gone"), 0, 0, 1, 1': f'"gone" {MISSING}',
    'BrushAlpha LoadBrush("gone"), 1': f'"gone" {MISSING}',
    'HideEntity LoadSprite("gone")': f'"gone" {MISSING}',
    'HideEntity LoadMesh("gone")': f'"gone" {MISSING}',
    'HideEntity LoadAnimMesh("gone")': f'"gone" {MISSING}',
    'HideEntity LoadMD2("gone")': f'"gone" {MISSING}',
    'HideEntity LoadBSP("gone")': f'"gone" {MISSING}',
    'MovieWidth OpenMovie("gone")': f'"gone" {MISSING}',
    'HideEntity LoadMesh(".")': '"." could not be loaded: it is not a file',
    'NextFile ReadDir("gone")': f'"gone" {NOT_OPENED} folder',
    "u = CreateUDPStream() : RecvUDPMsg CreateUDPStream(UDPStreamPort(u))": '"UDP port ',
    # The name is the program's, byte for byte.
    'MovieWidth OpenMovie("%s" + Chr(252))': f'"%s\xfc" {MISSING}',
    # Loads of other kinds are not blamed, and a second try is no second failure.
    'LoadImage "a" : LoadMesh "b" : LoadMesh "b" : LoadSound "c" : HideEntity 0': f'"b" {MISSING}',
}
OTHERS = {
    "unrelated": 'LoadImage "a" : LoadTexture "b" : LoadSound "c" : ReadFile "d" : HideEntity 0',
    "stale": 'LoadMesh "a" : p = CreatePivot() : FreeEntity p : HideEntity p',
    "many": 'For n = 1 To 999 : LoadImage String("x", n) : Next : LoadImage "z" : MidHandle 0',
    "terrain": 'LoadTerrain "gone"',
}


@pytest.fixture(scope="module")
def error_of(tmp_path_factory):
    sources = [*CASES, *OTHERS.values()]
    cases = "".join(f"Case {number}\n{source}\n" for number, source in enumerate(sources))
    folder = tmp_path_factory.mktemp("loads")
    executable = Blitz(folder).build(f"Select Int(CommandLine())\n{cases}End Select")

    def run(source, **variables):
        process = subprocess.run(
            [executable, str(sources.index(source))],
            cwd=folder,
            env=os.environ | {"BLITZLLVM_HEADLESS": "1"} | variables,
            capture_output=True,
            encoding="latin-1",
            timeout=120,
            check=False,
        )
        assert process.returncode == 1
        return process.stderr

    return run


@pytest.mark.parametrize(("source", "blamed"), CASES.items())
def test_the_file_and_the_cause_are_named(error_of, source, blamed):
    assert f"does not exist: its handle is 0, perhaps because {blamed}" in error_of(source)


@pytest.mark.parametrize("load", ["LoadImage", "LoadTexture", "LoadMesh"])
def test_so_they_are_with_asynchronous_loading(error_of, load):
    source = next(source for source in CASES if f'{load}("gone")' in source)
    assert f'perhaps because "gone" {MISSING}' in error_of(source, BLITZLLVM_ASYNC_LOAD="1")


def test_nothing_is_blamed_that_cannot_be_the_cause(error_of):
    assert "entity does not exist: its handle is 0\n" in error_of(OTHERS["unrelated"])
    assert "entity does not exist: it has been freed\n" in error_of(OTHERS["stale"])


def test_of_many_failures_the_latest_are_listed(error_of):
    listed = [line for line in error_of(OTHERS["many"]).splitlines() if line.startswith('    "')]
    assert len(listed) == 8
    assert listed[0] == '    "z": there is no such file'


def test_a_missing_height_map_stops_the_program_at_once(error_of):
    assert 'LoadTerrain: cannot load "gone": there is no such file' in error_of(OTHERS["terrain"])
