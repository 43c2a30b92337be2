"""A benchmark fails by its floors, and not by its targets."""

import sys
import types

import pytest
from bench import __main__ as runner


@pytest.mark.parametrize(("peer_seconds", "status"), [(1.9, 1), (2.1, 0)])
def test_a_ratio_below_its_floor_fails_the_run(peer_seconds, status, monkeypatch, tmp_path, capsys):
    def run(session):
        session.table("Loads").speedup("PNG", 1, peer_seconds, against="it", at_least=3, floor=2)

    monkeypatch.setitem(sys.modules, "bench.texture_loading", types.SimpleNamespace(run=run))
    monkeypatch.setattr(sys, "argv", ["bench", "texture_loading"])
    monkeypatch.setattr(runner, "RESULTS", tmp_path)
    assert runner.main() == status
    assert ("below their floors: PNG" in capsys.readouterr().err) == bool(status)
