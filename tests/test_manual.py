"""The manual's links lead somewhere, its reference is current, and its snippets compile."""

import re
from functools import cache
from pathlib import Path

import pytest
from tools.manual_pictures import examples

from blitzc.cli import main
from blitzc.reference import generated_pages

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^```(.*?)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
LANGUAGES = {"bat", "blitzbasic", "c", "lua", "python", "sh", "text", "toml", "wgsl"}


@cache
def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Yield each link's file, and its anchor or ""."""
    for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text()):
        yield (page.parent / name).resolve() if name else page, anchor


def test_links_lead_somewhere():
    broken = [
        (page.name, target.name, anchor)
        for page in [*PAGES, *ROOT.glob("docs/commands/*.md")]
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) - {target for target, _ in links(PAGES[0])} == set()


def test_the_generated_pages_are_current():
    pages = generated_pages()
    for name, text in pages.items():
        assert (ROOT / "docs" / name).read_text() == text, "run ./dev format"
    for page in ROOT.glob("docs/commands/*.md"):
        assert f"commands/{page.name}" in pages, "delete the page"


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda page: page.name
)
def test_every_snippet_compiles(page, tmp_path, monkeypatch, capsys):
    """A snippet may use the .decls files that its page shows, and names its dialect if need be."""
    monkeypatch.chdir(tmp_path)
    Path("userlibs").mkdir()
    for language, text in FENCE.findall(page.read_text("utf-8")):
        assert language in LANGUAGES, f"name the language of:\n{text}"
        if declarations := re.match(r"; (userlibs/\w+\.decls)\n", text):
            Path(declarations[1]).write_text(text)
        elif language == "blitzbasic":
            Path("snippet.bb").write_text(text, "utf-8-sig")
            dialect = "tss" if "--dialect tss" in text else "classic"
            status = main(["-c", "snippet.bb", "--dialect", dialect, "-Werror"])
            assert status == 0, capsys.readouterr().err


def test_the_examples_with_pictures_compile(blitz):
    sources = dict(examples())
    assert sources.keys() == {path.stem for path in ROOT.glob("docs/pictures/*.png")}
    blitz.build("".join(sources.values()))


def test_the_first_game_plays_as_told(blitz):
    page = (ROOT / "docs/first-game.md").read_text()
    source = re.search(r"```blitzbasic\n(.*?)```", page, re.DOTALL)[1]
    assert blitz.lines(source, keys="205@1-40", frames=50, debug=True) == ["Coin 1"]
