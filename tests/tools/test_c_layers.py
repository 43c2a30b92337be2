"""The check of C's layers, on small projects that break each of its rules."""

import subprocess

import pytest
from tools.c_layers import problems

SETTINGS = """
[tool.c-layers]
folders = ["src"]
portable-headers = ["library.h"]
[tool.c-layers.layers]
high = ["src/high/*", "src/low/promoted.c"]
low = ["src/low/*"]
"""
CALLS_B = "void b(void); void a(void) { b(); }"
CALLS_A = "void a(void); void b(void) { a(); }"
LEAF = "void b(void) {}"


@pytest.fixture
def check(tmp_path):
    def run(files):
        (tmp_path / "pyproject.toml").write_text(SETTINGS)
        for name, text in {"low/base.c": "int base;", **files}.items():
            source = tmp_path / "src" / name
            source.parent.mkdir(parents=True, exist_ok=True)
            source.write_text(text)
            if source.suffix == ".c":
                built = tmp_path / f"build/CMakeFiles/all.dir/src/{name}.o"
                built.parent.mkdir(parents=True, exist_ok=True)
                subprocess.run(["cc", "-c", source, "-o", built], check=True)
        return problems(tmp_path, tmp_path / "build")

    return run


def test_calls_may_point_down(check):
    assert check({"high/a.c": CALLS_B, "low/b.c": LEAF}) == []


def test_a_call_upward_is_named(check):
    assert check({"low/a.c": CALLS_B, "high/b.c": LEAF}) == [
        "src/low/a.c uses b of src/high/b.c, but low is below high"
    ]


def test_an_include_upward_is_named(check):
    assert check({"low/a.h": '#include "high/b.h"', "high/b.h": ""}) == [
        "src/low/a.h includes src/high/b.h, but low is below high"
    ]


def test_a_file_can_leave_its_folders_layer(check):
    assert check({"low/promoted.c": CALLS_B, "high/b.c": LEAF}) == []


def test_a_circle_within_a_layer_is_shown_step_by_step(check):
    [circle] = check({"low/a.c": CALLS_B, "low/b.c": CALLS_A})
    assert "src/low/a.c uses b of src/low/b.c" in circle
    assert "src/low/b.c uses a of src/low/a.c" in circle


def test_only_the_platform_layer_includes_the_systems_headers(check):
    system = "#include <unistd.h>"
    portable = "#include <stdio.h>\n#include <library.h>"
    files = {"low/platform.h": system, "low/platform/a.h": system, "low/b.h": portable}
    assert check({**files, "low/c.h": system}) == [
        "src/low/c.h includes unistd.h, which only the platform layer may"
    ]


def test_only_the_platform_layer_asks_what_it_is_compiled_for(check):
    system, processor = "#ifdef _WIN32\n#endif", "#if defined(__x86_64__)\n#endif"
    allowed = {"low/platform.h": f"{system}\n{processor}", "low/kernels/a.h": processor}
    assert check({**allowed, "low/b.h": processor, "low/kernels/c.h": system}) == [
        "src/low/b.h asks for __x86_64__, which only the platform layer may",
        "src/low/kernels/c.h asks for _WIN32, which only the platform layer may",
    ]


def test_every_file_needs_a_layer(check):
    assert check({"stray.h": ""}) == ["src/stray.h is in no layer"]
