from pathlib import Path

import pytest

from case_files import cases_in


@pytest.mark.parametrize("case", cases_in(Path(__file__).with_name("cases")))
def test_case(case, blitz, capsys):
    case.check(blitz, capsys)
