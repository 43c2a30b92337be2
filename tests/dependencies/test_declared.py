"""An installation without the tools of development has all that the product imports."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[2]


def canonical(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


def test_every_import_of_the_compiler_is_a_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    declared = set(map(canonical, project["dependencies"]))
    imported = {
        name
        for path in (ROOT / "compiler").rglob("*.py")
        for name in re.findall(
            r"(?m)^ *(?:from|import) (\w+)(?:[\w.]*$|[\w.]* (?:import|as) )", path.read_text()
        )
    }
    foreign = imported - sys.stdlib_module_names - {"blitzc", "blitznative"}
    owners = packages_distributions()
    assert "llvmlite" in foreign
    assert [name for name in foreign if not declared & set(map(canonical, owners[name]))] == []
