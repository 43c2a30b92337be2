"""Writes the sections of an INI file in other formats."""

import json
import re
from html import escape

from blitzrt.formats.ini import Sections

Texts = dict[str, dict[str, str]]

NUMBER = re.compile(r"-?(0|[1-9]\d{0,17})(\.\d{1,6})?", re.ASCII)


def as_texts(sections: Sections) -> Texts:
    """One character for each byte, so that any encoding passes through."""
    return {
        name.decode("latin-1"): {k.decode("latin-1"): v.decode("latin-1") for k, v in keys.items()}
        for name, keys in sections.items()
    }


def as_ini(sections: Sections, is_small: bool) -> bytes:
    equals, gap = (b"=", b"") if is_small else (b" = ", b"\r\n")
    return b"".join(
        b"[%s]\r\n" % name + b"".join(k + equals + v + b"\r\n" for k, v in keys.items()) + gap
        for name, keys in sections.items()
    )


def as_json(sections: Sections, is_small: bool, only_strings: bool) -> bytes:
    def typed(value: str) -> object:
        is_plain = value in ("true", "True", "false", "False") or NUMBER.fullmatch(value)
        return json.loads(value.lower()) if is_plain and not only_strings else value

    tree = {
        name: {key: typed(value) for key, value in keys.items()}
        for name, keys in as_texts(sections).items()
    }
    indent, separators = (None, (",", ":")) if is_small else (4, None)
    text = json.dumps(tree, ensure_ascii=False, indent=indent, separators=separators)
    return text.encode("latin-1")


def element(tag: str, text: str) -> str:
    return f"<{tag}>{escape(text)}</{tag}>"


def joined(lines: list[str], is_small: bool) -> bytes:
    return ("" if is_small else "\n").join(lines).encode("latin-1")


def as_xml(sections: Sections, title: bytes, is_small: bool) -> bytes:
    lines = ['<?xml version="1.0"?>', f'<file name="{escape(title.decode("latin-1"))}">']
    for name, keys in as_texts(sections).items():
        items = (f"<key>{element('name', k)}{element('value', v)}</key>" for k, v in keys.items())
        lines += ["<section>", element("name", name), *items, "</section>"]
    return joined([*lines, "</file>"], is_small)


def as_html(sections: Sections, title: bytes, is_small: bool, is_list: bool) -> bytes:
    heading, rows = title.decode("latin-1"), []
    for name, keys in as_texts(sections).items():
        if is_list:
            items = (f"<li>{element('i', k)}: {escape(v)}</li>" for k, v in keys.items())
            rows += [f"<li>{element('b', name)}<ul>", *items, "</ul></li>"]
        else:
            cells = ("".join(element("td", text) for text in (name, *row)) for row in keys.items())
            rows += (f"<tr>{row}</tr>" for row in cells)
    tag = "ul" if is_list else "table"
    start = ["<!doctype html>", element("title", heading), element("h1", heading)]
    return joined([*start, f"<{tag}>", *rows, f"</{tag}>"], is_small)
