"""A hook for MkDocs, which gives each file outside docs/ that the manual links to a page.

So a link such as ../examples/walk.bb works on the site as it does in the repository.
"""

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

ROOT = Path(__file__).parents[1]
LINK_OUT_OF_DOCS = re.compile(r"(?<=\]\()\.\./([\w./-]+)(?=\))")
LANGUAGES = {".bb": "blitzbasic", ".py": "python", ".wgsl": "wgsl"}


def linked_sources(file: File) -> list[str]:
    """From a page in a folder of docs/, such a link only leads to another page."""
    return [] if "/" in file.src_uri else LINK_OUT_OF_DOCS.findall(file.content_string)


def listing(path: Path) -> str:
    language = LANGUAGES.get(path.suffix, "text")
    return f"```{language}\n{path.read_text('utf-8-sig')}```\n"


def on_files(files: Files, config: MkDocsConfig) -> Files:
    names = {name for file in files.documentation_pages() for name in linked_sources(file)}
    for name in sorted(names):
        # In a search, a listing would bury the page that explains a command.
        text = f"---\nsearch:\n  exclude: true\n---\n# {name}\n\n{listing(ROOT / name)}"
        files.append(File.generated(config, f"source/{name}.md", content=text))
    return files


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    if not linked_sources(page.file):
        return markdown
    return LINK_OUT_OF_DOCS.sub(r"source/\1.md", markdown)
