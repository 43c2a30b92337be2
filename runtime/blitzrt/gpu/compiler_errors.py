"""Finds the line and the cause in what wgpu's shader compiler says, which has them only as text."""

import re

import wgpu

HEADING = re.compile(r"(?:parsing|validation) error: (.*)")
PLACE = re.compile(r"┌─ \w*:(\d+):")
# A quoted line, or the marks under the one before.
QUOTATION = re.compile(r"^ *(?:(\d+) │.*|│[ │]*\^.*)$", re.MULTILINE)
NOTE = re.compile(r"^ *= (?:note: )?(.*)", re.MULTILINE)

SCALAR = r"Scalar \{ kind: (\w)\w*, width: \d+ \}"
SCALARS = {"F": "f32", "S": "i32", "U": "u32", "B": "bool", "A": "a number"}
SIZES = {"Bi": 2, "Tri": 3, "Quad": 4}
NUMBER_OF_A_PART = re.compile(r" (?:Some\(\[\d+\]\)|\[\d+\]|None\b)")


def in_wgsl_terms(text: str) -> str:
    """It describes types, and numbers expressions, as its own data has them."""
    text = re.sub(SCALAR, lambda scalar: SCALARS.get(scalar[1], scalar[0]), text)
    text = re.sub(r"Scalar\((\w+)\)", r"\1", text)
    vector = r"Vector \{ size: (Bi|Tri|Quad), scalar: (\w+) \}"
    text = re.sub(vector, lambda found: f"vec{SIZES[found[1]]}<{found[2]}>", text)
    text = re.sub(r"\[\d+\] \(of type ([^()]*)\)", r"\1", text)
    text = NUMBER_OF_A_PART.sub("", text)
    return text[:1].lower() + text[1:]


def explain(error: wgpu.GPUError) -> tuple[list[int], str]:
    """Return the lines that it points at, with the most exact one last, and the cause."""
    message = str(error)
    lines = [int(line) for line in PLACE.findall(message)[:1]]
    quoted = 0
    for number in QUOTATION.findall(message):
        if number:
            quoted = int(number)
        else:
            lines.append(quoted)
    heading = HEADING.search(message)
    notes = NOTE.findall(message)
    if heading and heading[0].startswith("parsing"):
        return lines, "; ".join(map(in_wgsl_terms, [heading[1], *notes]))
    cause = notes[-1] if notes else heading[1] if heading else message.strip().rpartition("\n")[2]
    return lines, in_wgsl_terms(cause.strip())
