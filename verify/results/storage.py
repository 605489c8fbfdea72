"""Reading results, and writing files so that none is ever left half written."""

import json
import os
from collections.abc import Mapping
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from verify.results.record import FORMAT, Results


class Unreadable(ValueError):
    """A file is missing, damaged or of a newer format."""


def read_results(path: Path) -> Results:
    """Read a results.json, given the file or the folder that holds it."""
    file = path / "results.json" if path.is_dir() else path
    return read_record(file, Results, "the results.json of a run")


def read_record[R: BaseModel](file: Path, model: type[R], what: str) -> R:
    """Read a JSON file as `model`. An error describes the expected file as `what`."""
    try:
        data = json.loads(file.read_bytes())
        if (
            isinstance(data, dict)
            and isinstance(data.get("format"), int)
            and data["format"] > FORMAT
        ):
            raise ValueError(
                f"it has format {data['format']}; upgrade sgd-verify, which reads {FORMAT}"
            )
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        raise Unreadable(f"{file} is not {what} ({cause})") from None
    except (OSError, ValueError) as error:
        raise Unreadable(f"cannot read {file}: {error}") from None


def write_together(folder: Path, files: Mapping[str, str]) -> None:
    """Replace all the files or, if one cannot be written, none. Concurrent writers take turns."""
    folder.mkdir(parents=True, exist_ok=True)
    drafts = {name: folder / f".{name}.draft" for name in files}
    with FileLock(folder / ".lock"):
        try:
            for name, text in files.items():
                with drafts[name].open("w", encoding="utf-8") as draft:
                    draft.write(text)
                    draft.flush()
                    os.fsync(draft.fileno())
            for name, path in drafts.items():
                path.replace(folder / name)
        finally:
            for path in drafts.values():
                path.unlink(missing_ok=True)
