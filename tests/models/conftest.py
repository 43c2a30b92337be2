"""Tests here give their programs as those of the scene do."""

from scene.conftest import pictures, pytest_configure, results, rows, text

__all__ = ["pictures", "pytest_configure", "results", "rows", "text"]
