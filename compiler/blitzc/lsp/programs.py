"""The programs that the open files belong to, kept in step with their text."""

import argparse
import copy
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from blitzc.arguments import apply_project
from blitzc.diagnostics import BuildError, InternalError
from blitzc.front_end import Checks
from blitzc.lsp.documents import Contents, Document, Units
from blitzc.lsp.snapshots import File, Settings, Snapshot
from blitzc.owners import Owners
from blitzc.project import Project, find_project


class Programs(NamedTuple):
    arguments: argparse.Namespace  # of the command line, which win over each blitz.toml
    units: Units
    documents: Mapping[Path, Document]
    mains: Mapping[Path, Path]  # of each open file
    results: Mapping[Path, Snapshot | str]  # by main source; a string says why there is none

    @property
    def snapshots(self) -> list[Snapshot]:
        return [each for each in self.results.values() if isinstance(each, Snapshot)]

    def find(self, path: Path) -> tuple[Snapshot, File] | None:
        result = self.results.get(self.mains.get(path, path))
        if isinstance(result, Snapshot) and path in result.files:
            return result, result.files[path]
        return None

    def afresh(self, documents: Mapping[Path, Document]) -> "Programs":
        """Read everything again, from the files and the settings on."""
        return self._replace(documents={}, mains={}, results={}).updated(documents)

    def updated(self, documents: Mapping[Path, Document]) -> "Programs":
        if documents == self.documents:
            return self
        mains: dict[Path, Path] = {}
        results: dict[Path, Snapshot | str] = {}
        owners = Owners(
            {path: each.text for path, each in documents.items()}, self.arguments.encoding
        )
        for path in documents:
            owner = self.mains.get(path) or owners.program_of(path)[0]
            for main in (owner, path):  # the Include may have gone, or be in a comment
                if main not in results:
                    results[main] = self.result_for(main, documents)
                mains[path], result = main, results[main]
                if isinstance(result, str) or path in result.files:
                    break
        results = {main: results[main] for main in mains.values()}
        return self._replace(documents=documents, mains=mains, results=results)

    def result_for(self, main: Path, documents: Mapping[Path, Document]) -> Snapshot | str:
        try:
            earlier = self.results.get(main)
            if isinstance(earlier, Snapshot) and (snapshot := with_edits(earlier, documents)):
                return snapshot
            return Snapshot.of(self.settings_of(main), documents, self.units)
        except BuildError as error:
            return str(error)
        except Exception as error:
            return InternalError.explain(error)

    def settings_of(self, main: Path) -> Settings:
        arguments = copy.deepcopy(self.arguments)
        apply_project(find_project(main) or Project(main), arguments)
        checks = Checks(arguments.warnings, arguments.debug, arguments.userlibs)
        return Settings(main, arguments.encoding, arguments.dialect, checks)


def with_edits(snapshot: Snapshot, documents: Mapping[Path, Document]) -> Snapshot | None:
    """Return None if the program has to be analysed whole."""
    for path, file in snapshot.files.items():
        document = documents.get(path)
        if document is not file.contents.document:
            if document:
                contents = file.contents.edited(document)
            else:
                contents = Contents.of(path, None, snapshot.settings.declared_encoding)
            if not (edited := snapshot.edited(file, contents)):
                return None
            snapshot = edited
    return snapshot
