"""The survey's results as text and as contact sheets."""

from collections import defaultdict
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

from tools.survey.trial import Outcome

COLUMNS, ROWS = 5, 4
PICTURE_WIDTH, PICTURE_HEIGHT = 320, 240
CAPTION_HEIGHT, CAPTION_CHARACTERS = 16, 52
GAP = 4


def summarise(outcomes: list[Outcome]) -> str:
    """List the causes of failure, commonest first, each with its programs."""
    groups: defaultdict[str, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        groups[outcome.cause].append(outcome)
    passed = len(groups.pop("", []))
    lines = []
    for cause, group in sorted(groups.items(), key=lambda item: (-len(item[1]), item[0])):
        lines.append(f"{len(group)} x {cause}")
        lines += [f"    {failed.program}  {failed.detail}".rstrip() for failed in group]
    return "\n".join([*lines, f"{passed} of {len(outcomes)} programs passed", ""])


def write_contact_sheets(outcomes: list[Outcome], folder: Path) -> None:
    for old_sheet in folder.glob("sheet-[0-9][0-9].png"):
        old_sheet.unlink()
    pictured = [outcome for outcome in outcomes if outcome.screenshot]
    for number, start in enumerate(range(0, len(pictured), COLUMNS * ROWS), 1):
        draw_sheet(pictured[start : start + COLUMNS * ROWS]).save(folder / f"sheet-{number:02}.png")


def draw_sheet(outcomes: list[Outcome]) -> Image.Image:
    width, height = PICTURE_WIDTH + GAP, PICTURE_HEIGHT + CAPTION_HEIGHT + GAP
    rows = -(-len(outcomes) // COLUMNS)
    sheet = Image.new("RGB", (COLUMNS * width, rows * height), "dimgray")
    pen, font = ImageDraw.Draw(sheet), ImageFont.truetype("LiberationSans-Regular.ttf", 11)
    for index, outcome in enumerate(outcomes):
        left, top = index % COLUMNS * width, index // COLUMNS * height
        assert outcome.screenshot
        with Image.open(outcome.screenshot) as picture:
            sheet.paste(ImageOps.contain(picture, (PICTURE_WIDTH, PICTURE_HEIGHT)), (left, top))
        caption = bytes(outcome.program).decode(errors="replace")[-CAPTION_CHARACTERS:]
        colour = "orange" if outcome.cause else "white"
        pen.text((left, top + PICTURE_HEIGHT), caption, colour, font)
    return sheet
