"""The Python functions that .decls files lead to: the host's end of include/blitz/userlibs.h."""

import os

from blitzrt.failures import failing_in_words
from blitzrt.native import CData, ffi
from blitzrt.userlibs.calls import c_function

callbacks: list[CData] = []  # C keeps their addresses for good


def find_userlib_function(*texts: CData) -> CData:
    command, module, name, sigils, folder = (os.fsdecode(ffi.string(text)) for text in texts)
    result, *parameters = sigils.split(",")
    with failing_in_words(command):
        if folder:
            from blitzrt.userlibs import modules

            adapter = modules.as_declared(module, name, folder, result, parameters)
        else:
            from blitzrt.userlibs import stand_ins

            adapter = stand_ins.as_declared(module, name, result, parameters)
    callbacks.append(c_function(command, adapter, result, parameters))
    return callbacks[-1]
