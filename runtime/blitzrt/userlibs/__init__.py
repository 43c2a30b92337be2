"""The Python functions that .decls files lead to: the host's end of include/blitz/userlibs.h."""

from blitzrt.failures import failing_in_words
from blitzrt.native import CData, ffi
from blitzrt.userlibs.calls import c_function
from blitzrt.userlibs.stand_ins import as_declared

callbacks: list[CData] = []  # C keeps their addresses for good


def find_userlib_function(*texts: CData) -> CData:
    command, module, name, sigils = (ffi.string(text).decode() for text in texts)
    result, *parameters = sigils.split(",")
    with failing_in_words(command):
        function = as_declared(module, name, result, parameters)
    callbacks.append(c_function(command, function, result, parameters))
    return callbacks[-1]
