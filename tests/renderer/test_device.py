"""Computers without a usable card."""


def test_a_missing_driver_says_what_to_install(blitz, monkeypatch):
    monkeypatch.setenv("VK_ICD_FILENAMES", str(blitz.folder / "no-driver.json"))
    message = blitz.error("Graphics3D 64, 64 : CreateCamera() : RenderWorld")
    assert "no Vulkan driver" in message
    assert "mesa-vulkan-drivers" in message
    assert "Traceback" not in message


def test_headless_2d_needs_no_driver(blitz, monkeypatch):
    monkeypatch.setenv("VK_ICD_FILENAMES", str(blitz.folder / "no-driver.json"))
    picture = blitz.picture("Graphics 8, 8 : ClsColor 1, 2, 3 : Cls")
    assert picture[4, 4].tolist() == [1, 2, 3]
