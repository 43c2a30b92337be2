"""Each fixture gives the variables under which a program finds only certain drivers."""

import ctypes.util
import json
import platform
import subprocess
from pathlib import Path

import pytest


def existing(path, package):
    if not Path(path).exists():
        pytest.skip(f"needs {package}")
    return Path(path)


@pytest.fixture(scope="session")
def lavapipe():
    manifest = f"/usr/share/vulkan/icd.d/lvp_icd.{platform.machine()}.json"
    if not Path(manifest).exists():
        manifest = "/usr/share/vulkan/icd.d/lvp_icd.json"
    return {"VK_ICD_FILENAMES": existing(manifest, "mesa-vulkan-drivers")}


@pytest.fixture(scope="session")
def swiftshader():
    manifest = existing("/usr/lib/chromium/vk_swiftshader_icd.json", "chromium-common")
    return {"VK_ICD_FILENAMES": manifest}


@pytest.fixture(scope="session")
def opengl():
    if not ctypes.util.find_library("EGL_mesa"):
        pytest.skip("needs libegl1")
    return {"VK_ICD_FILENAMES": "none.json", "LIBGL_ALWAYS_SOFTWARE": "1"}


@pytest.fixture(scope="session")
def old_opengl(opengl):
    return opengl | {
        "MESA_GL_VERSION_OVERRIDE": "3.3",
        "MESA_GLSL_VERSION_OVERRIDE": "330",
        "MESA_EXTENSION_OVERRIDE": "-GL_ARB_compute_shader -GL_ARB_shader_storage_buffer_object",
    }


@pytest.fixture(scope="session")
def no_driver():
    return {"VK_ICD_FILENAMES": "none.json", "__EGL_VENDOR_LIBRARY_FILENAMES": "none.json"}


@pytest.fixture(scope="session")
def card(lavapipe, no_driver, tmp_path_factory):
    """The driver in posing_driver.c, listed after Mesa's software driver."""
    existing("/usr/include/vulkan/vulkan.h", "libvulkan-dev")
    folder = tmp_path_factory.mktemp("card")
    manifest = json.loads(lavapipe["VK_ICD_FILENAMES"].read_text())
    source, library = Path(__file__).with_name("posing_driver.c"), folder / "card.so"
    real = f'-DREAL_DRIVER="{manifest["ICD"]["library_path"]}"'
    subprocess.run(["gcc", "-shared", "-fPIC", real, source, "-o", library], check=True)
    manifest["ICD"]["library_path"] = str(library)
    (folder / "card.json").write_text(json.dumps(manifest))
    both = f"{lavapipe['VK_ICD_FILENAMES']}:{folder / 'card.json'}"
    return no_driver | {"VK_ICD_FILENAMES": both, "CARD_MEGABYTES": 1000}


@pytest.fixture(scope="session")
def validation():
    layer = "/usr/share/vulkan/explicit_layer.d/VkLayer_khronos_validation.json"
    existing(layer, "vulkan-validationlayers")
    return {
        "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
        "VK_LAYER_SETTINGS_PATH": Path(__file__).with_name("vk_layer_settings.txt"),
    }


@pytest.fixture
def window(display):
    return {"DISPLAY": display, "BLITZLLVM_HEADLESS": "0"}
