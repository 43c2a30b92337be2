"""RapidBson.dll: reads JSON. What is absent is null, and another type reads as nothing."""

from blitzrt.formats import FormatError, jsonc
from blitzrt.native import slip
from blitzrt.stand_ins import exported
from blitzrt.toolbox.files import read_whole
from blitzrt.toolbox.json_values import JsonValues, Node

EMPTY_DOCUMENT, SYNTAX_ERROR = 1, 17  # as RapidJSON numbers them
INDENT = 4


def parse(json_values: JsonValues, content: bytes, command: str) -> int:
    try:
        return json_values.add(Node(jsonc.parse(content)))
    except FormatError as error:
        slip(command, str(error))
        return json_values.add(Node(error=SYNTAX_ERROR if content.strip() else EMPTY_DOCUMENT))


@exported("JsonParseFromString")
def json_parse_from_string(json_values: JsonValues, text: bytes) -> int:
    """Reads JSON, which may have comments. A document with an error is null."""
    return parse(json_values, text, "JsonParseFromString")


@exported("JsonParseFromFile")
def json_parse_from_file(json_values: JsonValues, file: bytes) -> int:
    """The same for a file. One that is missing is null, without an error."""
    content = read_whole(file)
    return (
        json_values.absent if content is None else parse(json_values, content, "JsonParseFromFile")
    )


@exported("JsonHasParseError")
def json_has_parse_error(json_values: JsonValues, handle: int) -> int:
    """Whether a document could not be read."""
    return json_values[handle].error != 0


@exported("JsonGetParseErrorCode")
def json_get_parse_error_code(json_values: JsonValues, handle: int) -> int:
    """Gives 0 for no error, 1 for an empty document, and 17 for any other."""
    return json_values[handle].error


@exported("JsonFreeDocument", "JsonDestroyWriter")
def json_free_document(json_values: JsonValues, handle: int) -> None:
    """Frees a document with all its values, or a writer."""
    json_values.free(handle)


@exported("JsonSuppressWarnings")
def json_suppress_warnings(flags: int) -> None:
    """Changes nothing, since only a debug build warns."""


@exported("JsonGetValue")
def json_get_value(json_values: JsonValues, handle: int, name: bytes) -> int:
    """Gives a member of an object."""
    return json_values.child(handle, jsonc.text_of(name))


@exported("JsonHasMember")
def json_has_member(json_values: JsonValues, handle: int, name: bytes) -> int:
    """Whether an object has a member, be it null."""
    return json_get_value(json_values, handle, name) != json_values.absent


@exported("JsonIsString")
def json_is_string(json_values: JsonValues, handle: int) -> int:
    """Whether a value is a string."""
    return isinstance(json_values[handle].value, str)


@exported("JsonIsFloat")
def json_is_float(json_values: JsonValues, handle: int) -> int:
    """Whether a value is a number with a fraction or an exponent."""
    return isinstance(json_values[handle].value, float)


@exported("JsonIsBool")
def json_is_bool(json_values: JsonValues, handle: int) -> int:
    """Whether a value is true or false."""
    return isinstance(json_values[handle].value, bool)


@exported("JsonIsArray")
def json_is_array(json_values: JsonValues, handle: int) -> int:
    """Whether a value is an array."""
    return isinstance(json_values[handle].value, list)


@exported("JsonIsObject")
def json_is_object(json_values: JsonValues, handle: int) -> int:
    """Whether a value is an object."""
    return isinstance(json_values[handle].value, dict)


@exported("JsonIsInt")
def json_is_int(json_values: JsonValues, handle: int) -> int:
    """Whether a value is a whole number that fits an int."""
    value = json_values[handle].value
    return type(value) is int and -(2**31) <= value < 2**31


@exported("JsonIsNull")
def json_is_null(json_values: JsonValues, handle: int) -> int:
    """Whether a value is null or absent."""
    return json_values[handle].value is None


@exported("JsonGetString")
def json_get_string(json_values: JsonValues, handle: int) -> bytes:
    """Gives a string, as UTF-8."""
    value = json_values[handle].value
    return jsonc.bytes_of(value) if isinstance(value, str) else b""


@exported("JsonGetInt")
def json_get_int(json_values: JsonValues, handle: int) -> int:
    """Gives an int."""
    return int(json_values[handle].value) if json_is_int(json_values, handle) else 0


@exported("JsonGetFloat")
def json_get_float(json_values: JsonValues, handle: int) -> float:
    """Gives any number as a float."""
    value = json_values[handle].value
    return float(value) if type(value) in (int, float) else 0


@exported("JsonGetBool")
def json_get_bool(json_values: JsonValues, handle: int) -> int:
    """Whether a value is true."""
    return json_values[handle].value is True


@exported("JsonGetArray")
def json_get_array(json_values: JsonValues, handle: int) -> int:
    """Gives a value as an array."""
    return handle if json_is_array(json_values, handle) else json_values.absent


@exported("JsonGetArraySize", "JsonGetArrayCapacity")
def json_get_array_size(json_values: JsonValues, handle: int) -> int:
    """Counts an array's values."""
    return len(json_values[handle].value) if json_is_array(json_values, handle) else 0


@exported("JsonGetArrayValue")
def json_get_array_value(json_values: JsonValues, handle: int, index: int) -> int:
    """Gives one of an array's values, counted from 0."""
    return json_values.child(handle, index)


@exported("JsonGetNewWriter")
def json_get_new_writer(json_values: JsonValues, handle: int) -> int:
    """Makes a writer, which turns a value back into text."""
    return json_values.add(Node(json_values[handle].value))


@exported("JsonGetWriterString")
def json_get_writer_string(json_values: JsonValues, handle: int) -> bytes:
    """Gives a writer's text, without blanks."""
    return jsonc.written(json_values[handle].value)


@exported("JsonGetWriterStringLength")
def json_get_writer_string_length(json_values: JsonValues, handle: int) -> int:
    """Counts the bytes of that text."""
    return len(json_get_writer_string(json_values, handle))


@exported("JsonGetFormattedWriterString")
def json_get_formatted_writer_string(json_values: JsonValues, handle: int) -> bytes:
    """Gives a writer's text, indented."""
    return jsonc.written(json_values[handle].value, INDENT)
