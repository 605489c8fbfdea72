"""The claims that come with the command, and running pytest on them or on a user's."""

import difflib
import importlib
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import NoReturn

import typer
lazy import pytest

lazy from verify.claims import Claim
lazy from verify.results import Results, Unreadable, read_results

USAGE_ERROR = 4  # as pytest


def refuse(message: str) -> NoReturn:
    """Print an error about the user's input, and exit."""
    typer.echo(f"error: {message}", err=True)
    raise typer.Exit(USAGE_ERROR)


def read_run(path: Path) -> Results:
    """Read the results.json that the user named, or exit with the reason."""
    if not (path / "results.json" if path.is_dir() else path).exists():
        missing = "holds no results.json" if path.is_dir() else "does not exist"
        refuse(f"{path} {missing}; name a run's results.json, or do `sgd-verify run` first")
    try:
        return read_results(path)
    except Unreadable as error:
        refuse(str(error))


@dataclass(frozen=True)
class Suite:
    """A package whose `sections` are folders with one claim per module."""

    package: str
    sections: Sequence[str]
    sentinel: str = ""  # the id of a claim outside the sections, which every night runs too

    @property
    def root(self) -> Path:
        """The package's folder."""
        return Path(importlib.import_module(self.package).__path__[0])

    @property
    def files(self) -> list[Path]:
        """The modules of all the sections."""
        return [
            f for section in self.sections for f in sorted((self.root / section).glob("[!_]*.py"))
        ]

    @property
    def sentinels(self) -> list[Path]:
        """The module of the sentinel claim, if there is one."""
        return [self.root / f"{self.sentinel.replace('-', '_')}.py"] if self.sentinel else []

    @cached_property
    def claims(self) -> dict[str, tuple[Claim, Path]]:
        """Each claim and its file, by id."""

        def load(file: Path) -> ModuleType:
            parts = file.relative_to(self.root).with_suffix("").parts
            return importlib.import_module(".".join([self.package, *parts]))

        modules = {file: load(file) for file in [*self.files, *self.sentinels]}
        found = ((c, f) for f, module in modules.items() for c in vars(module).values())
        return {claim.id: (claim, file) for claim, file in found if isinstance(claim, Claim)}

    def select(self, name: str, remedy: str = "see `sgd-verify list`") -> list[Claim]:
        """The claim with this id, or those of this section."""
        chosen = [c for c, _ in self.claims.values() if name in (c.id, c.section)]
        if not chosen:
            close = difflib.get_close_matches(name, [*self.claims, *self.sections])
            hint = f"did you mean {' or '.join(close)}? If not, " if close else ""
            refuse(f"{name!r} is no bundled claim or section; {hint}{remedy}")
        return chosen

    def paths_among(self, names: Sequence[str]) -> list[str]:
        """Select the files, folders and pytest node ids. Refuse a path that does not exist."""
        files = {name: name.partition("::")[0] for name in names if name not in self.sections}
        for file in files.values():
            if (file.endswith(".py") or "/" in file or os.sep in file) and not Path(file).exists():
                refuse(f"{file} does not exist in {Path.cwd()}; check the path")
        return [name for name, file in files.items() if file and Path(file).exists()]

    def pytest_arguments(self, names: Sequence[str]) -> list[str]:
        """The arguments that select these claims, sections or paths, or else the whole suite."""
        paths = self.paths_among(names)
        ids = [name for name in names if name not in paths]
        if paths:
            return [*paths, *(f"--verify-claim={name}" for name in ids)]
        chosen = [claim.id for name in ids for claim in self.select(name)]
        folders = [str(self.root / section) for section in self.sections]
        folders += map(str, self.sentinels if self.sentinel in chosen else [])
        return [*self.isolated, *folders, *(f"--verify-claim={name}" for name in chosen)]

    @property
    def isolated(self) -> list[str]:
        """Options that keep pytest from reading or writing anything in the user's folder."""
        root = f"--rootdir={self.root.parent}", f"--confcutdir={self.root}"
        return ["-c", str(Path(__file__).with_name("bundled.ini")), *root]

    @contextmanager
    def making_way_for(self, paths: Sequence[str | Path]) -> Iterator[None]:
        """Unload this package while the user's files run, since theirs may have its name."""

        def unload() -> dict[str, ModuleType]:
            names = [name for name in sys.modules if name.partition(".")[0] == self.package]
            return {name: sys.modules.pop(name) for name in names if paths}

        ours = unload()
        try:
            yield
        finally:
            unload()
            sys.modules.update(ours)


def run_pytest(arguments: Sequence[str], plugins: Sequence[object] = ()) -> int:
    """Run pytest quietly in this process, and return its exit status."""
    # The command has imported some plugins' packages already, which pytest would warn of.
    quiet = ["-q", "--no-header", "--tb=short", "-Wignore::pytest.PytestAssertRewriteWarning"]
    # Workers go on past a file that cannot be imported, so a single process does too.
    rules = ["--verify-require-claims", "--continue-on-collection-errors"]
    return int(pytest.main([*quiet, *rules, *arguments], plugins))
