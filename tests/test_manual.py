"""The manual's links lead somewhere, its reference is current, and its first game plays."""

import re
from pathlib import Path

from tools.manual_pictures import examples

from blitzc.reference import generated_pages

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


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
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) - {target for target, _ in links(PAGES[0])} == set()


def test_the_generated_pages_are_current():
    for name, text in generated_pages().items():
        assert (ROOT / "docs" / name).read_text() == text, "run ./dev format"


def test_the_examples_with_pictures_compile(blitz):
    sources = dict(examples())
    assert sources.keys() == {path.stem for path in ROOT.glob("docs/pictures/*.png")}
    blitz.build("".join(sources.values()))


def test_the_first_game_plays_as_told(blitz):
    page = (ROOT / "docs/first-game.md").read_text()
    source = re.search(r"```blitzbasic\n(.*?)```", page, re.DOTALL)[1]
    assert blitz.lines(source, keys="205@1-40", frames=50, debug=True) == ["Coin 1"]
