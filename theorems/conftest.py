"""Each file of a section is a test module, though it is named after its statement."""

import functools
import gc
from pathlib import Path

import pytest

from theorems import SECTIONS


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Module | None:
    is_claim = file_path.parent.name in SECTIONS and file_path.match("[!_]*.py")
    if is_claim and not parent.session.isinitpath(file_path):  # pytest takes a named file itself
        return pytest.Module.from_parent(parent, path=file_path)
    return None


def pytest_configure() -> None:
    gc.set_threshold(50_000)  # imports, checks and the report make many objects, and few cycles


def pytest_runtest_teardown() -> None:
    _freeze_heap()  # Hypothesis warns if it first runs on a frozen heap


@functools.cache
def _freeze_heap() -> None:
    """Or every full collection would walk through all the imported libraries."""
    gc.freeze()


def pytest_itemcollected(item: pytest.Item) -> None:
    item.add_marker("bundled")
