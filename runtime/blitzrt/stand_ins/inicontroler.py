"""IniControler.dll, later spelled IniController.dll: INI files, and buffers that copy them."""

import re
from copy import deepcopy

from blitzrt.formats import ini
from blitzrt.formats.ini import Sections
from blitzrt.stand_ins import exported
from blitzrt.toolbox import ini_exports
from blitzrt.toolbox.files import read_whole, write_whole
from blitzrt.toolbox.ini_buffers import IniBuffers, change_file, on_disk

INT = re.compile(rb"\s*[-+]?\d{1,18}")
FLOAT = re.compile(rb"\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?")


def leading_int(text: bytes | None, default: int) -> int:
    return default if text is None else int(found[0]) if (found := INT.match(text)) else 0


def leading_float(text: bytes | None, default: float) -> float:
    return default if text is None else float(found[0]) if (found := FLOAT.match(text)) else 0


def replace(buffer: Sections, sections: Sections) -> None:
    buffer.clear()
    buffer.update(sections)


def sections_of(ini_buffers: IniBuffers, file: bytes, use_buffer: bool) -> Sections:
    return (use_buffer and ini_buffers.of(file)) or on_disk(file)


def title_of(file: bytes) -> bytes:
    return re.split(rb"[\\/]", file)[-1]


@exported("IniWriteBuffer")
def ini_write_buffer(
    ini_buffers: IniBuffers, file: bytes, second: int | bytes, clear: bool
) -> None:
    """Copies a file into its buffer."""
    name = file
    if isinstance(second, bytes):  # from version 1.09 on, the buffer may have another name
        name = second or file
    else:
        clear = bool(second)
    if (content := read_whole(file)) is not None or clear:
        replace(ini_buffers.of(name), ini.parse(content or b"", last_wins=True))


@exported("IniGetString")
def ini_get_string(
    ini_buffers: IniBuffers,
    file: bytes,
    section: bytes,
    key: bytes,
    default: bytes,
    use_buffer: bool,
) -> bytes:
    """Reads a string from the buffer, if that is allowed and has it, or else from the file."""
    value = ini_buffers.look_up(file, section, key, use_buffer)
    return default if value is None else value


@exported("IniGetBufferString")
def ini_get_buffer_string(
    ini_buffers: IniBuffers, file: bytes, section: bytes, key: bytes, default: bytes
) -> bytes:
    """Reads a string from the buffer alone."""
    value = ini_buffers.find(file, section, key)
    return default if value is None else value


@exported("IniGetInt")
def ini_get_int(
    ini_buffers: IniBuffers, file: bytes, section: bytes, key: bytes, default: int, use_buffer: bool
) -> int:
    """Reads an int from the buffer, if that is allowed and has it, or else from the file."""
    return leading_int(ini_buffers.look_up(file, section, key, use_buffer), default)


@exported("IniGetBufferInt")
def ini_get_buffer_int(
    ini_buffers: IniBuffers, file: bytes, section: bytes, key: bytes, default: int
) -> int:
    """Reads an int from the buffer alone."""
    return leading_int(ini_buffers.find(file, section, key), default)


@exported("IniGetFloat")
def ini_get_float(
    ini_buffers: IniBuffers,
    file: bytes,
    section: bytes,
    key: bytes,
    default: float,
    use_buffer: bool,
) -> float:
    """Reads a float from the buffer, if that is allowed and has it, or else from the file."""
    return leading_float(ini_buffers.look_up(file, section, key, use_buffer), default)


@exported("IniGetBufferFloat")
def ini_get_buffer_float(
    ini_buffers: IniBuffers, file: bytes, section: bytes, key: bytes, default: float
) -> float:
    """Reads a float from the buffer alone."""
    return leading_float(ini_buffers.find(file, section, key), default)


@exported("IniWriteString")
def ini_write_string(
    ini_buffers: IniBuffers, file: bytes, section: bytes, key: bytes, value: bytes, in_buffer: bool
) -> None:
    """Sets a value in the file, and in its buffer if asked."""
    change_file(file, lambda content: ini.with_value(content, section, key, value))
    if in_buffer:
        ini_set_buffer_value(ini_buffers, file, section, key, value)


@exported("IniWriteInt")
def ini_write_int(
    ini_buffers: IniBuffers, file: bytes, section: bytes, key: bytes, value: int, in_buffer: bool
) -> None:
    """Sets an int."""
    ini_write_string(ini_buffers, file, section, key, b"%d" % value, in_buffer)


@exported("IniWriteFloat")
def ini_write_float(
    ini_buffers: IniBuffers, file: bytes, section: bytes, key: bytes, value: float, in_buffer: bool
) -> None:
    """Sets a float, with six decimals."""
    ini_write_string(ini_buffers, file, section, key, b"%f" % value, in_buffer)


@exported("IniSetBufferValue")
def ini_set_buffer_value(
    ini_buffers: IniBuffers, file: bytes, section: bytes, key: bytes, value: bytes
) -> None:
    """Sets a value in the buffer alone."""
    ini_buffers.of(file).setdefault(section, {})[key] = value


@exported("IniSectionExist")
def ini_section_exist(
    ini_buffers: IniBuffers, file: bytes, section: bytes, use_buffer: bool
) -> int:
    """Whether the buffer or the file has a section."""
    return (use_buffer and section in ini_buffers.of(file)) or section in on_disk(file)


@exported("IniBufferSectionExist")
def ini_buffer_section_exist(ini_buffers: IniBuffers, file: bytes, section: bytes) -> int:
    """Whether the buffer has a section."""
    return section in ini_buffers.of(file)


@exported("IniKeyExist")
def ini_key_exist(
    ini_buffers: IniBuffers, file: bytes, section: bytes, key: bytes, use_buffer: bool
) -> int:
    """Whether the buffer or the file has a key."""
    return ini_buffers.look_up(file, section, key, use_buffer) is not None


@exported("IniBufferKeyExist")
def ini_buffer_key_exist(ini_buffers: IniBuffers, file: bytes, section: bytes, key: bytes) -> int:
    """Whether the buffer has a key."""
    return ini_buffers.find(file, section, key) is not None


@exported("IniCreateSection")
def ini_create_section(file: bytes, section: bytes) -> None:
    """Adds a section to the file, unless it has it."""
    change_file(file, lambda content: ini.with_section(content, section))


@exported("IniRemoveKey")
def ini_remove_key(
    ini_buffers: IniBuffers, file: bytes, section: bytes, key: bytes, in_buffer: bool
) -> None:
    """Removes a key from the file, and from its buffer if asked."""
    change_file(file, lambda content: ini.without(content, section, key))
    if in_buffer:
        ini_remove_buffer_key(ini_buffers, file, section, key)


@exported("IniRemoveSection")
def ini_remove_section(
    ini_buffers: IniBuffers, file: bytes, section: bytes, in_buffer: bool
) -> None:
    """Removes a section from the file, and from its buffer if asked."""
    change_file(file, lambda content: ini.without(content, section))
    if in_buffer:
        ini_remove_buffer_section(ini_buffers, file, section)


@exported("IniRemoveBufferKey")
def ini_remove_buffer_key(ini_buffers: IniBuffers, file: bytes, section: bytes, key: bytes) -> None:
    """Removes a key from the buffer alone."""
    ini_buffers.of(file).get(section, {}).pop(key, None)


@exported("IniRemoveBufferSection")
def ini_remove_buffer_section(ini_buffers: IniBuffers, file: bytes, section: bytes) -> None:
    """Removes a section from the buffer alone."""
    ini_buffers.of(file).pop(section, None)


@exported("IniClearBuffer")
def ini_clear_buffer(ini_buffers: IniBuffers, file: bytes) -> None:
    """Empties a file's buffer."""
    ini_buffers.of(file).clear()


@exported("IniClearAllBuffer")
def ini_clear_all_buffer(ini_buffers: IniBuffers) -> None:
    """Empties every buffer."""
    ini_buffers.clear()


@exported("IniGetBuffer")
def ini_get_buffer(ini_buffers: IniBuffers, file: bytes) -> int:
    """Gives a handle for a file's buffer."""
    buffer = ini_buffers.of(file)
    known = (number for number, lent in ini_buffers.lent.items() if lent is buffer)
    return next(known, 0) or ini_buffers.lent.add(buffer)


@exported("IniSetBuffer")
def ini_set_buffer(ini_buffers: IniBuffers, file: bytes, buffer: int) -> None:
    """Makes a file's buffer a copy of the one with that handle."""
    replace(ini_buffers.of(file), deepcopy(ini_buffers.lent[buffer]))


@exported("IniSetExportBufferValue")
def ini_set_export_buffer_value(
    ini_buffers: IniBuffers, buffer: int, section: bytes, key: bytes, value: bytes
) -> None:
    """Sets a value in the buffer with that handle."""
    ini_buffers.lent[buffer].setdefault(section, {})[key] = value


@exported("IniExportIni")
def ini_export_ini(
    ini_buffers: IniBuffers, file: bytes, to: bytes, small: bool, use_buffer: bool
) -> None:
    """Writes the buffer or the file as INI."""
    sections = sections_of(ini_buffers, file, use_buffer)
    write_whole(to, ini_exports.as_ini(sections, small))


@exported("IniBufferExportIni")
def ini_buffer_export_ini(ini_buffers: IniBuffers, file: bytes, to: bytes, small: bool) -> None:
    """Writes the buffer as INI."""
    write_whole(to, ini_exports.as_ini(ini_buffers.of(file), small))


@exported("IniExportJson")
def ini_export_json(
    ini_buffers: IniBuffers,
    file: bytes,
    to: bytes,
    small: bool,
    only_strings: bool,
    use_buffer: bool,
) -> None:
    """Writes the buffer or the file as JSON."""
    sections = sections_of(ini_buffers, file, use_buffer)
    write_whole(to, ini_exports.as_json(sections, small, only_strings))


@exported("IniBufferExportJson")
def ini_buffer_export_json(
    ini_buffers: IniBuffers, file: bytes, to: bytes, small: bool, only_strings: bool
) -> None:
    """Writes the buffer as JSON."""
    write_whole(to, ini_exports.as_json(ini_buffers.of(file), small, only_strings))


@exported("IniExportXml")
def ini_export_xml(
    ini_buffers: IniBuffers, file: bytes, to: bytes, small: bool, use_buffer: bool
) -> None:
    """Writes the buffer or the file as XML."""
    sections = sections_of(ini_buffers, file, use_buffer)
    write_whole(to, ini_exports.as_xml(sections, title_of(file), small))


@exported("IniBufferExportXml")
def ini_buffer_export_xml(ini_buffers: IniBuffers, file: bytes, to: bytes, small: bool) -> None:
    """Writes the buffer as XML."""
    write_whole(to, ini_exports.as_xml(ini_buffers.of(file), title_of(file), small))


@exported("IniExportHtml")
def ini_export_html(
    ini_buffers: IniBuffers, file: bytes, to: bytes, small: bool, as_list: bool, use_buffer: bool
) -> None:
    """Writes the buffer or the file as HTML."""
    sections = sections_of(ini_buffers, file, use_buffer)
    write_whole(to, ini_exports.as_html(sections, title_of(file), small, as_list))


@exported("IniBufferExportHtml")
def ini_buffer_export_html(
    ini_buffers: IniBuffers, file: bytes, to: bytes, small: bool, as_list: bool
) -> None:
    """Writes the buffer as HTML."""
    write_whole(to, ini_exports.as_html(ini_buffers.of(file), title_of(file), small, as_list))


@exported("FindSCP294Drink")
def find_drink(ini_buffers: IniBuffers, file: bytes, drink: bytes) -> bytes:
    """Finds one of the names that bars join in a section's name: "section,name" or "Null"."""
    for section in ini_buffers.of(file):
        for name in section.split(b"|"):
            if name.lower() == drink.lower():
                return section + b"," + name
    return b"Null"
