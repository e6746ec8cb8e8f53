"""The results of the studies, one file each, so that the book builds without their data."""

import gzip
import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from ..core.progress import progress
from .studies import STUDIES, load_database

RECORDS = Path(__file__).with_name("records")


def record_path(name: str) -> Path:
    """The file of a study's results."""
    return RECORDS / f"{name.replace('/', '.')}.json.gz"


def recorded(name: str) -> pd.DataFrame:
    """A study's table as recorded. ``attrs["sha256"]`` is the hash of the images it ran on.

    Examples
    --------
    >>> from facelib.experiments.recorded import recorded
    >>> recorded("cai/yale/centroids")["error"].round(1).tolist()
    [57.2, 48.9, 43.4, 39.8, 37.8, 34.7, 31.7]
    """
    entry = json.loads(gzip.decompress(record_path(name).read_bytes()))
    table = pd.DataFrame(entry["columns"])
    table.attrs = entry["attrs"]
    return table


def recompute(data_folder: Path, name: str) -> pd.DataFrame:
    """Run a study now. The table has the same form as `recorded` gives."""
    wanted = STUDIES[name]
    faces = load_database(data_folder, wanted.database)
    table = wanted.run(faces, *(Path(data_folder) / place for place in wanted.files))
    table = table.round(6).reset_index(drop=True)
    # What `evaluate` attaches to its tables is not recorded; a study's own notes are.
    table.attrs = {k: v for k, v in table.attrs.items() if isinstance(v, str | int | float)}
    table.attrs["sha256"] = hashlib.sha256(np.ascontiguousarray(faces.images).data).hexdigest()
    return table


def record(data_folder: Path, names: Iterable[str] | None = None) -> None:
    """Run the named studies, or all of them, and write the results of each."""
    for name in progress(list(STUDIES if names is None else names), "Recording"):
        table = recompute(data_folder, name)
        entry = {"attrs": table.attrs, "columns": table.to_dict("list")}
        text = json.dumps(entry, separators=(",", ":"))
        draft = record_path(name).with_suffix(".draft")
        draft.write_bytes(gzip.compress(text.encode(), mtime=0))
        draft.replace(record_path(name))
