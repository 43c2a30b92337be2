"""Loads a patch into this process, with LLVM's linker for code that is made at run time."""

from typing import Any

import llvmlite.binding as llvm

from blitzrt.native import ffi
from blitzrt.watching.mailbox import Patch


class Linker:
    def __init__(self) -> None:
        llvm.initialize_native_target()
        llvm.initialize_native_asmprinter()
        # Patches are ELF on every system.
        triple = llvm.get_process_triple().replace("-windows-msvc", "-windows-elf")
        machine = llvm.Target.from_triple(triple).create_target_machine()
        self.jit = llvm.create_lljit_compiler(machine, suppress_errors=False)
        self.addresses: dict[str, int] = {}  # of the variables that patches have brought
        self.loaded: list[Any] = []  # for good, since older code may still be running

    def apply(self, patch: Patch) -> None:
        """Raise RuntimeError if it needs something that the program lacks."""
        library = llvm.JITLibraryBuilder().add_object_img(patch.code).add_current_process()
        for name, address in self.addresses.items():
            library.import_symbol(name, address)
        for name in (patch.entry, *patch.exports):
            library.export_symbol(name)
        linked = library.link(self.jit, f"patch{len(self.loaded)}")
        self.loaded.append(linked)
        self.addresses |= {name: linked[name] for name in patch.exports}
        ffi.cast("void (*)(void)", linked[patch.entry])()
