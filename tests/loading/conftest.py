import shutil
from pathlib import Path

import numpy as np
import pytest
from tools.media import models as write
from tools.media.models import b3d_brush, b3d_mesh, b3d_node, b3d_of

import systems
from models.support import b3d_keys, b3d_length, png, square

DECLARATIONS = """.lib "probe"
IsPending%(handle%)
ReportAtExit(handle%)
OpenPipe(name$)
"""


@pytest.fixture(scope="session")
def media(tmp_path_factory):
    """Pictures and models numbered from 0 to 3, damaged ones, and the userlib of probe.c."""
    folder = tmp_path_factory.mktemp("media")
    for number in range(4):
        random = np.random.default_rng(number)
        (folder / f"{number}.png").write_bytes(png(*random.integers(0, 256, (32, 64, 3))))
        keys = b3d_keys(1, (0, 0, 0, 0), (9, 1, 1, 0))
        part = b3d_node(b"part", b3d_mesh(square(number / 8), 0), keys)
        top = b3d_node(b"top", b3d_length(9), part, position=(number / 4, 0, 0))
        (folder / f"{number}.b3d").write_bytes(b3d_of(b3d_brush(b"%d.png" % (number // 2)), top))
    for name, data in {
        "plain.b3d": write.b3d_file(square()),
        "plain.3ds": write.studio_file(square()),
        "plain.x": write.x_text_file(square()),
        "plain.glb": write.glb_file(square()),
        "plain.png": (folder / "0.png").read_bytes(),
    }.items():
        (folder / name).write_bytes(data)
        (folder / name.replace("plain", "broken")).write_bytes(data[:-60])
    spoilt = b3d_of(b3d_brush(b"broken.png"), b3d_node(b"", b3d_mesh(square(), 0)))
    (folder / "spoilt.b3d").write_bytes(spoilt)
    (folder / "text.txt").write_text("Neither a picture nor a model.")

    userlibs = folder / "userlibs"
    userlibs.mkdir()
    (userlibs / "probe.decls").write_text(DECLARATIONS)
    systems.current.build_library(Path(__file__).with_name("probe.c"), userlibs / "probe")
    return folder


@pytest.fixture
def blitz(blitz, media):
    shutil.copytree(media, blitz.folder, dirs_exist_ok=True)
    return blitz
