import textwrap

import pytest


@pytest.fixture
def declare(tmp_path):
    """Writes userlibs/tools.decls, and the module beside it."""

    def write(declarations, code="", module="tools"):
        folder = tmp_path / "userlibs"
        folder.mkdir(exist_ok=True)
        (folder / "tools.decls").write_text(f'.python "{module}"\n{declarations}')
        if code:
            (folder / f"{module}.py").write_text(textwrap.dedent(code).lstrip("\n"), "utf-8")

    return write
