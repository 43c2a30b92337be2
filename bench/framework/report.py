"""Tables of ratios beside their targets."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

# Further columns of a row, by their headings.
Figures: TypeAlias = Mapping[str, float | str]


@dataclass
class Row:
    work: str
    figures: Figures
    against: str = ""
    ratio: float | None = None
    at_least: float | None = None
    at_most: float | None = None
    floor: float | None = None
    """A ratio below this fails the run. It lies far enough off for a busy machine."""

    @property
    def has_failed(self) -> bool:
        return self.floor is not None and self.ratio is not None and self.ratio < self.floor

    def cells(self) -> dict[str, str]:
        """Return the cells that compare this row with its peer."""
        if self.ratio is None:
            return {}
        cells = {"Against": self.against, "Ratio": f"{_text(self.ratio)}x"}
        if self.at_least is not None:
            cells["Target"] = f"at least {self.at_least:g}x"
            cells["Met"] = "yes" if self.ratio >= self.at_least else "NO"
        if self.at_most is not None:
            cells["Target"] = f"at most {self.at_most:g}x"
            cells["Met"] = "yes" if self.ratio <= self.at_most else "NO"
        if self.floor is not None:
            cells["Fails below"] = f"{self.floor:g}x" + (": FAILED" if self.has_failed else "")
        return cells


@dataclass
class Table:
    title: str
    rows: list[Row] = field(default_factory=list)

    def speedup(
        self,
        work: str,
        ours: float,
        theirs: float,
        *,
        against: str,
        at_least: float | None = None,
        floor: float | None = None,
        figures: Figures | None = None,
    ) -> None:
        """Add how many times faster we are, from two durations."""
        ratio = theirs / ours if ours else math.inf
        self.rows.append(Row(work, figures or {}, against, ratio, at_least=at_least, floor=floor))

    def cost(
        self,
        work: str,
        ours: float,
        theirs: float,
        *,
        against: str,
        at_most: float | None = None,
        figures: Figures | None = None,
    ) -> None:
        """Add how many times more we spend, of time, memory or anything else."""
        ratio = ours / theirs if theirs else math.inf
        self.rows.append(Row(work, figures or {}, against, ratio, at_most=at_most))

    def note(self, work: str, figures: Figures) -> None:
        """Add figures that have no peer."""
        self.rows.append(Row(work, figures))

    def render(self) -> str:
        """Return the table as Markdown, aligned to read in a terminal too."""
        figures = [{name: _text(value) for name, value in row.figures.items()} for row in self.rows]
        comparisons = [row.cells() for row in self.rows]
        headings = [
            "Work",
            *dict.fromkeys(name for cells in figures + comparisons for name in cells),
        ]
        lines = [headings]
        for row, own, compared in zip(self.rows, figures, comparisons, strict=True):
            cells = {"Work": row.work, **own, **compared}
            lines.append([cells.get(heading, "") for heading in headings])
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        lines.insert(1, ["-" * width for width in widths])
        padded = (" | ".join(map(str.ljust, line, widths)) for line in lines)
        return "\n".join([self.title, "", *(f"| {line} |" for line in padded)])


@dataclass
class Session:
    """One run of one benchmark."""

    quick: bool
    folder: Path  # for its files; removed afterwards
    tables: list[Table] = field(default_factory=list)

    def table(self, title: str) -> Table:
        self.tables.append(Table(title))
        return self.tables[-1]

    def failures(self) -> list[str]:
        return [row.work for table in self.tables for row in table.rows if row.has_failed]


def _text(value: float | str) -> str:
    if isinstance(value, str):
        return value
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
