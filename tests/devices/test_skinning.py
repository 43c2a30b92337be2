"""Which skins go to the GPU, told by what a graphics card is asked to do."""

import pytest

from devices.support import card_log, run
from renderer.skins import slab

# Each copy has two surfaces of 1,024 vertices.
SOURCE = """
    Graphics3D 8, 8 : MoveEntity CreateCamera(), 0, 1, -20
    m = LoadAnimMesh("slab.glb") : HideEntity m
    For i = 1 To CommandLine() : CopyEntity m : Next
    RenderWorld : RenderWorld : Flip : ReadPixel 0, 0, FrontBuffer()
"""


@pytest.mark.parametrize(("copies", "dispatches"), [(4, []), (7, ["dispatch 32 3"])])
def test_it_poses_all_but_the_first_few_and_only_once(blitz, card, validation, copies, dispatches):
    (blitz.folder / "slab.glb").write_bytes(slab(32))
    (blitz.folder / "card.log").touch()
    run(blitz.build(SOURCE), card | validation | {"CARD_DISPATCHES": 1}, str(copies))
    assert [line for line in card_log(blitz.folder) if line.startswith("dispatch 32")] == dispatches
    assert (blitz.folder / "validation.log").read_text() == ""
