"""Damaged files give a FormatError or a model that is safe to build, and nothing else."""

import random
from contextlib import suppress

import pytest
from tools.media import models as write
from tools.misuse.program import morphing_model

from blitzrt.formats import FormatError
from models.support import read

MESH = write.hills(20)
MADE = {
    "b3d": write.b3d_file(MESH),
    "3ds": write.studio_file(MESH),
    "text x": write.x_text_file(MESH),
    "binary x": write.x_binary_file(MESH),
    "compressed x": write.x_compressed(write.x_binary_file(MESH)),
    "glb": write.glb_file(MESH),
    "morphing glb": morphing_model(),
    "md2": write.md2_file(MESH),
}
REAL = ["3ds/RotatingCube.3DS", "b3d/character.b3d", "gltf/simple_skin.gltf", "gltf/quad_skin.glb",
        "x/test_cube_text.x", "x/test_cube_binary.x"]  # fmt: skip
EXTREMES = [b"\xff\xff\xff\xff", b"\xff\xff\xff\x7f", b"\0\0\0\0", b"\0\0\x80\x7f", b"9e99", b"-1"]


def mutations(data, count):
    chance = random.Random(len(data))
    for _ in range(count):
        changed = bytearray(data)
        for _ in range(chance.randint(1, 3)):
            patch = chance.choice([*EXTREMES, chance.randbytes(1), b"%d" % chance.randrange(10)])
            at = chance.randrange(len(data) - len(patch))
            changed[at : at + len(patch)] = patch
        yield bytes(changed)


def check_mutations(data, count):
    """Return how many were refused."""
    loaded = 0
    for index, changed in enumerate(mutations(data, count)):
        with suppress(FormatError):
            for node in read(changed, merged=index % 2 == 1, morphs=index % 4 == 0).walk():
                for surface in node.surfaces:
                    assert surface.triangles.max(initial=0) < max(1, len(surface.vertices))
                    if surface.influences is not None:
                        assert surface.influences["joints"].max() < len(node.skin.joints)
            loaded += 1
    return count - loaded


@pytest.mark.parametrize("merged", [True, False])
def test_a_skin_without_joints_is_refused(merged):
    gltf = write.Gltf()
    mesh = gltf.add("meshes", primitives=[gltf.primitive(MESH)])
    gltf.add("nodes", mesh=mesh, skin=gltf.add("skins", joints=[]))
    with pytest.raises(FormatError, match="no joints"):
        read(gltf.glb(), merged=merged)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", MADE)
def test_made_files_with_changed_bytes(name):
    assert check_mutations(MADE[name], 600) > 0


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", REAL)
def test_real_files_with_changed_bytes(shared, name):
    assert check_mutations((shared / "data/models" / name).read_bytes(), 400) > 0


@pytest.mark.parametrize("name", MADE)
def test_a_file_that_is_cut_short_is_refused(name):
    data = MADE[name]
    for length in [0, 3, 11, *range(60, len(data) - 10, 7)]:
        with pytest.raises(FormatError):
            read(data[:length])
