"""One file a cell, replaced atomically, so that a kill loses one segment at most."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from theorems.reproduce.cells import Cell, State


class CheckpointError(Exception):
    """A checkpoint cannot be continued."""


class Checkpoint(BaseModel, extra="forbid", allow_inf_nan=False):
    format: Literal[1]  # raise it when the experiment or its streams change, too
    cell: Cell
    state: State


@dataclass(frozen=True)
class Checkpoints:
    folder: Path

    def load(self, cell: Cell) -> State:
        file = self._file(cell)
        if not file.exists():
            return State()
        remedy = "delete it to start that cell again, or pass another --checkpoints"
        try:
            saved = Checkpoint.model_validate_json(file.read_bytes())
        except ValidationError:
            raise CheckpointError(f"{file} is no checkpoint of format 1; {remedy}") from None
        if saved.cell != cell:
            raise CheckpointError(f"{file} continues {saved.cell}, not {cell}; {remedy}")
        return saved.state

    def save(self, cell: Cell, state: State) -> None:
        draft = self._file(cell).with_suffix(".draft")
        with draft.open("w") as text:
            text.write(Checkpoint(format=1, cell=cell, state=state).model_dump_json())
            text.flush()
            os.fsync(text.fileno())
        draft.replace(self._file(cell))

    def _file(self, cell: Cell) -> Path:
        return self.folder / f"{cell.name}-seed{cell.seed}.json"
