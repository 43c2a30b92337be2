"""The C runtime as generated code sees it: declarations from the headers, and the prelude."""

import re
from pathlib import Path
from string import Template

from blitznative.abi import FUNCTIONS, VARIABLES

from blitzc.datatypes import ARITHMETIC
from blitzc.lowering import abi
from blitzc.lowering.layout import ir_type
from blitzc.lowering.module import Module, Piece, Signature
from blitznative import constants

# The runtime neither calls Blitz code nor sees its variables.
ALWAYS = "nounwind nocallback nosync"
# Two calls stay two, since the address of one that fails tells its line.
MAY_FAIL = "nomerge"
WRAPPER = f"{MAY_FAIL} uwtable nounwind"
READS_ARGUMENTS = "memory(argmem: read) willreturn"
PURE = "memory(none) willreturn"
KEEPS_TO_ITSELF = "memory(inaccessiblemem: readwrite)"

# All that generated code calls, apart from commands, with what C's prototypes do not tell LLVM.
ATTRIBUTES = {
    "bb_allocate": MAY_FAIL,
    "bb_array_dim": MAY_FAIL,
    "bb_data_read_double": MAY_FAIL,
    "bb_data_read_float": MAY_FAIL,
    "bb_data_read_int": MAY_FAIL,
    "bb_data_read_integer": MAY_FAIL,
    "bb_data_read_string": MAY_FAIL,
    "bb_data_restore": KEEPS_TO_ITSELF,
    "bb_double_to_half": PURE,
    "bb_double_to_string": "",
    "bb_fail_at": f"cold {MAY_FAIL}",
    "bb_fail_index": "cold",
    "bb_float_to_string": "",
    "bb_frame_enter": "",
    "bb_frame_leave": "",
    "bb_free": "",
    "bb_gosub_pop": KEEPS_TO_ITSELF,
    "bb_gosub_push": f"{KEEPS_TO_ITSELF} {MAY_FAIL}",
    "bb_half_to_float": PURE,
    "bb_handle_expect": MAY_FAIL,
    "bb_host_function": f"cold {MAY_FAIL}",
    "bb_int_to_string": "",
    "bb_long_to_digits": "",
    "bb_long_to_string": "",
    "bb_object_blank_fields": "cold",
    "bb_object_delete": "",
    "bb_object_delete_each": "",
    "bb_object_from_handle": "",
    "bb_object_insert": MAY_FAIL,
    "bb_object_neighbour": "",
    "bb_object_new": MAY_FAIL,
    "bb_object_retire": "",
    "bb_object_to_handle": MAY_FAIL,
    "bb_object_to_string": "",
    "bb_profile_end_frame": "",
    "bb_profile_start": "",
    "bb_string_compare": READS_ARGUMENTS,
    "bb_string_free": "memory(argmem: readwrite, inaccessiblemem: readwrite)",
    "bb_string_join": MAY_FAIL,
    "bb_string_to_clamped": READS_ARGUMENTS,
    "bb_string_to_double": READS_ARGUMENTS,
    "bb_string_to_float": READS_ARGUMENTS,
    "bb_string_to_int": READS_ARGUMENTS,
    "bb_string_to_long": READS_ARGUMENTS,
    "bb_ulong_to_string": "",
    "bb_userlib_bytes": MAY_FAIL,
    "bb_userlib_function": f"cold {MAY_FAIL}",
    "bb_userlib_is_supplied": "cold",
    "bb_userlib_python_function": f"cold {MAY_FAIL}",
    "bb_userlib_size": "",
    "bb_userlib_string": MAY_FAIL,
    "bb_userlib_text": MAY_FAIL,
    "bb_values_release": "",
    "bb_watch_poll": "",
}
RETURN_FRESH_MEMORY = {"bb_allocate", "bb_array_dim"}
NEVER_RETURN_NULL = {
    "bb_array_dim",
    "bb_data_read_string",
    "bb_double_to_string",
    "bb_float_to_string",
    "bb_int_to_string",
    "bb_long_to_digits",
    "bb_long_to_string",
    "bb_object_new",
    "bb_object_to_string",
    "bb_string_join",
    "bb_ulong_to_string",
    "bb_userlib_string",
    "bb_userlib_text",
}
# The parameter that points to scratch memory, which the function does not keep.
SCRATCH_PARAMETERS = {"bb_array_dim": 2, "bb_string_join": 1}

# The grammar of the prelude's files.
PRELUDE_ITEM = re.compile(
    r"""^(?: define\ internal\ | declare\ ) (?P<result> \w+ )\ (?P<function> @[\w.]+ )
            \( (?P<parameters> [^)]* ) \) (?: .*\{\n (?: .*\n )*? \} | .* )
        | ^(?P<name> [@!][\w.]+ ) .*""",
    re.MULTILINE | re.VERBOSE,
)
REFERENCE = re.compile(r"@[\w.]+|!\d+")
MACRO = re.compile(r"\$(?:(offset|type)\((\w+)\.?(\w*)\)|(BB_\w+))")


def add_runtime(module: Module) -> None:
    for name in ATTRIBUTES:
        declare_function(module, name)
    for name, (kind, is_thread_local) in VARIABLES.items():
        storage = "thread_local(initialexec) " if is_thread_local else ""
        module.private[f"@{name}"] = Piece(f"@{name} = external {storage}global {kind}")
    folder = Path(__file__).parent
    for number in ARITHMETIC:
        text = Template((folder / ("reals.ll" if number.is_real else "integers.ll")).read_text())
        words = {"name": number.name.lower(), "T": ir_type(number), "bits": number.bits}
        add_prelude(module, text.substitute(words))
    for path in (folder / "prelude.ll", folder / f"prelude_{module.target.architecture}.ll"):
        if path.exists():
            add_prelude(module, MACRO.sub(expand_macro, path.read_text()))


def declare_function(module: Module, name: str) -> None:
    result, kinds, returns = FUNCTIONS[name]
    symbol, parameters = f"@{name}", list(kinds)
    module.signatures[symbol] = Signature(result, list(kinds))
    if name in SCRATCH_PARAMETERS:
        parameters[SCRATCH_PARAMETERS[name]] += " captures(none)"
    result = "noalias " * (name in RETURN_FRESH_MEMORY) + result
    result = "nonnull " * (name in NEVER_RETURN_NULL) + result
    attributes = f"{ATTRIBUTES[name]} {ALWAYS}{'' if returns else ' noreturn'}"
    text = f"declare {result} {symbol}({', '.join(parameters)}) {attributes}"
    module.private[symbol] = Piece(text)


def add_prelude(module: Module, text: str) -> None:
    for item in PRELUDE_ITEM.finditer(text):
        name = item["function"] or item["name"]
        module.private[name] = Piece(item[0], REFERENCE.findall(item[0]))
        if item["function"]:
            parameters = filter(None, item["parameters"].split(", "))
            kinds = [parameter.partition(" %")[0] for parameter in parameters]
            module.signatures[name] = Signature(item["result"], kinds)


def expand_macro(macro: re.Match[str]) -> str:
    question, struct, field, constant = macro.groups()
    if constant:
        return str(getattr(constants, constant))
    return abi.type_of(struct, field) if question == "type" else str(abi.offset_of(struct, field))
