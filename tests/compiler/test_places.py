"""The table that turns an address in a release build into a line and a function."""

import subprocess

import pytest

import blitznative
from blitzc import units
from blitzc.lowering import splitting
from blitzc.platform.linux import linking

# Takes the place of Print, and prints where it was called from.
PROBE = r"""
#include "blitz/places.h"
#include <stdio.h>
void __wrap_bb_Print(void *text) {
    BBPlace place;
    if (bb_place_of((uintptr_t)__builtin_return_address(0) - 1, &place)) {
        printf("%d %s\n", place.line, place.function ? place.function : "main");
    }
}
"""
PROGRAM = """
Print
Small()
For k = 0 To 1
    If k Then
        Print
    Else
        Print
    EndIf
Next
Deep(2)
Function Small()
    Print
End Function
Function Deep(n)
    If n Then Deep(n - 1) : Return
    Print
End Function
"""


@pytest.mark.parametrize("shape", ["whole", "units", "parts", "debug"])
def test_a_return_address_gives_its_line_and_function(blitz, tmp_path, monkeypatch, shape):
    probe = tmp_path / "probe.o"
    command = ["gcc", "-c", "-fPIC", f"-I{blitznative.INCLUDE}", "-xc", "-", "-o", probe]
    subprocess.run(command, input=PROBE, text=True, check=True)
    extra = ["-Wl,--wrap=bb_Print", probe, blitznative.LIB / "libblitzcore.a"]
    monkeypatch.setattr(linking, "LIBRARIES", [*extra, *linking.LIBRARIES])
    if shape in ("units", "parts"):
        monkeypatch.setattr(units, "WHOLE_PROGRAM_SIZE", 0)
        monkeypatch.setattr(units, "UNIT_SIZE", 1)
    if shape == "parts":
        monkeypatch.setattr(splitting, "SPLIT_ABOVE", 0)
        monkeypatch.setattr(splitting, "PART_LENGTH", 1)
    places = blitz.lines(PROGRAM, debug=shape == "debug")
    assert places == ["1 main", "12 Small", "7 main", "5 main", "16 Deep"]
