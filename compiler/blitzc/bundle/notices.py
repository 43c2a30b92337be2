"""A bundle's NOTICES.txt: its licence files, and what the GPL and LGPL texts among them cover."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from importlib.metadata import Distribution
from pathlib import Path

from blitzc.platform.bundling import Licences

LICENCE_FILE = re.compile(r"(?i).*(licen[cs]e|copying).*(?<!\.pyc)")
GCC_RUNTIME = "GPL-3 with the GCC Runtime Library Exception"
FFMPEG = "FFmpeg: LGPL-3+, but the GPL where it uses x264 or x265"
# Wheels state the terms of the libraries that they carry in prose, or not at all.
GPL_IN_WHEELS = {
    "numpy.libs/libgfortran*": GCC_RUNTIME,
    "numpy.libs/libquadmath*": "LGPL-2.1+",
    "_soundfile_data/libsndfile*": "LGPL-2.1+",
    "numpy.libs/libscipy_openblas*.dll": f"in part {GCC_RUNTIME}, and LGPL-2.1+",
    "*.libs/libgcc_s*": GCC_RUNTIME,
    "*.libs/libstdc++*": GCC_RUNTIME,
    "pretty_midi/*.sf2": "GPL-2, which is at https://www.gnu.org/licenses/gpl-2.0.txt",
    "bidi/*.so": "LGPL-3+, with the rest of its folder",
    "bidi/*.pyd": "LGPL-3+, with the rest of its folder",
    "pillow_jxl/*.so": "GPL-3+",
    "pillow_jxl/*.pyd": "GPL-3+",
    "av.libs/libx26[45]*": "GPL-2+",
    "av.libs/lib[as][vw][cdfrsu]*": FFMPEG,
    "av.libs/[as][vw][cdfrsu]*.dll": FFMPEG,
    "av.libs/libiconv*": "LGPL-2.1+",
    "av.libs/libasound*": "LGPL-2.1+",
    "av.libs/libgnutls*": "LGPL-2.1+",
    **{
        f"av.libs/lib{name}-*": "LGPL-3+ or GPL-2+"
        for name in ("gmp", "hogweed", "nettle", "unistring")
    },
}
FREE_TO_SELL = """\
No part of this program puts conditions on selling it, or asks for its source.
"""
CONDITIONS = """\
These parts put conditions on selling this program. They are under the GPL and are loaded with it,
so whoever passes it on may have to offer all of it under the GPL:
"""
INTRODUCTION = """\
It was built with blitzc, whose runtime is under the zlib licence. It comes with Python and other
libraries, each in files of its own. Keep this notice and their licence files with it. Whoever
passes on a file that is under the GPL or the LGPL must also offer the source of that file.
"""
# Terms that reach no further than the file: the LGPL, a choice of it, or an exception. So do those
# of data, such as a font or a SoundFont.
OWN_FILE_ONLY = re.compile(r"(?i)^(?!.*but the GPL).*(LGPL|exception| or |\.(sf[23]|[ot]tf)\b)")
WHY_GPL_TEXTS = """\
A GPL or LGPL text also comes along if a package's notice cites it for any part of its source. Most
such parts are build scripts, tests and packaging, which are not in this program. They are:"""


def write_notices(runtime: Path, licences: Licences, listed: Sequence[Distribution] = ()) -> None:
    files = sorted(
        path.relative_to(runtime).as_posix() for path in runtime.rglob("*") if path.is_file()
    )
    covered, cited = list(covered_in_wheels(files)), []
    for package, notice in sorted(licences.notices.items()):
        text = notice.read_text(errors="replace")
        terms = terms_by_files(text)
        for file in licences.files[package]:
            own = terms.get(file.resolve().name) or terms.get("*") or terms_in_prose(text)
            if "GPL" in own:
                covered.append(f"{file.name}: {own}; see licences/{package}.txt")
        if parts := [key for key, own in terms.items() if "GPL" in own and key != "*"]:
            names = textwrap.shorten(" ".join(parts), 300, break_on_hyphens=False)
            cited.append(f"{package}: {names}")
    stated = [f"{each.name} {each.version}: {terms_of(each)}" for each in listed]
    covered += (line for line in stated if "GPL" in line)
    sections = {
        "The program's own Python packages state these terms:": stated,
        "The GPL or the LGPL covers these files:": covered,
        WHY_GPL_TEXTS: cited,
        "The licences are in:": list(filter(LICENCE_FILE.fullmatch, files)),
        "No licence text was found for:": sorted(path.name for path in licences.unknown),
    }
    binding = "".join(f"  {line}\n" for line in covered if not OWN_FILE_ONLY.match(line))
    verdict = f"{CONDITIONS}{binding}" if binding else FREE_TO_SELL
    text = f"{verdict}\n{INTRODUCTION}" + "".join(
        f"\n{heading}\n\n" + "".join(f"  {line}\n" for line in lines)
        for heading, lines in sections.items()
        if lines
    )
    (runtime / "NOTICES.txt").write_text(text, "utf-8", errors="replace")


def terms_of(package: Distribution) -> str:
    fields = package.metadata.json
    classes = (each for each in fields.get("classifier", ()) if each.startswith("License ::"))
    named = ", ".join(each.rpartition(" :: ")[2] for each in classes)
    prose = textwrap.shorten(str(fields.get("license", "")), 80)
    return str(fields.get("license_expression") or named or prose or "none; ask its authors")


def covered_in_wheels(files: list[str]) -> Iterator[str]:
    for file in files:
        for pattern, terms in GPL_IN_WHEELS.items():
            if fnmatchcase(file, f"packages/{pattern}"):
                yield f"{file}: {terms}"


def terms_by_files(notice: str) -> dict[str, str]:
    """Read Debian's machine-readable copyright format. The pattern "*" stands for all the rest."""
    paragraphs = re.findall(r"(?m)^Files:(.*(?:\n[ \t].*)*)(?:\n.+)*?\nLicense: *(.*)", notice)
    return {" ".join(names.split()): terms for names, terms in paragraphs}


def terms_in_prose(notice: str) -> str:
    """Older notices have no structure, so all that they cite has to count."""
    cited = sorted(set(re.findall(r"/common-licenses/(L?GPL[-\d]*(?:\.\d)?)", notice)))
    exceptions = ", with exceptions" if "special exception" in notice else ""
    return f"its notice cites {', '.join(cited)}{exceptions}"
