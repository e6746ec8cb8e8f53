"""The table that papers print: a row for each method and a column for each protocol."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from ..core.checks import check_choice
from ..data.faces import Faces
from ..methods.nearest import NearestNeighbor
from .dimension import Sweep, last_step, make_sweeps, run_sweeps, size_names
from .export import AccuracyTable
from .selection import score_nested
from .study import Study, find_originals
from .trials import check_models, score_models

NOTES = {
    None: "",
    "nested": "In brackets: the median dimension, chosen inside each split's training images.",
    "best": "In brackets: the best dimension, chosen on the test images, which is optimistic.",
}


def sweepable(name: str, model: Any) -> tuple[Any, str] | None:
    """A model's projection and metric, or ``None`` if it has no dimension to choose."""
    if not hasattr(model, "predict"):
        return model, "euclidean"
    if not isinstance(model, Pipeline) or len(model) == 1:
        return None
    projection, classifier = model[0] if len(model) == 2 else model[:-1], model[-1]
    if not hasattr(last_step(projection), "get_params") or not size_names(last_step(projection)):
        return None
    if type(classifier) is not NearestNeighbor or classifier.n_neighbors != 1:
        raise ValueError(
            f"A dimension is chosen for NearestNeighbor() with one neighbour, and {name!r} ends "
            f"in {classifier!r}. Wrap the model in GridSearchCV to choose its own."
        )
    return projection, classifier.metric


def _at_best(sweep: Sweep, found: list[np.ndarray]) -> pd.DataFrame:
    row = sweep.best_row(found, sweep.study.splits.values())
    key = {"dimension": sweep.dimension(row)}
    return sweep.study.tabulate([[[(key, codes[row].copy())] for codes in found]], coded=True)


def _column(
    models: Mapping[str, Any], study: Study, dimension: str | None, n_jobs: int | None
) -> dict[str, pd.DataFrame]:
    """For each model, one row a split."""
    parts = {name: p for name, m in models.items() if dimension and (p := sweepable(name, m))}
    sweeps = make_sweeps(list(parts.values()), study)
    if dimension == "nested":
        tables = [score_nested(sweep, None, n_jobs) for sweep in sweeps]
    else:
        tables = list(map(_at_best, sweeps, run_sweeps(sweeps, study, n_jobs)))
    results = {name: table.assign(method=name) for name, table in zip(parts, tables, strict=True)}
    if plain := {name: model for name, model in models.items() if name not in parts}:
        table, n = score_models(plain, study, n_jobs), len(study.splits)
        results |= {name: table[i * n : (i + 1) * n] for i, name in enumerate(plain)}
    return {name: results[name] for name in models}


def _cell(results: pd.DataFrame) -> str:
    percent = 100 * results["accuracy"]
    text = f"{percent.mean():.1f}"
    if len(results) > 1 and results["probes"].max() > 1:
        text += f" ± {percent.std():.1f}"
    if "dimension" in results:
        text += f" ({results['dimension'].quantile(0.5, interpolation='lower')})"
    return text


def accuracy_table(
    models: Mapping[str, Any],
    faces: Faces,
    protocols: Mapping[Any, Any],
    dimension: str | None = None,
    *,
    n_jobs: int | None = None,
    keep_copies: bool = False,
) -> AccuracyTable:
    """The table that papers print, with cells such as ``96.6 ± 1.3 (39)``.

    A cell holds the mean accuracy in percent, its standard deviation over the splits (unless there
    is one split, or one probe in each), and the dimension if one was chosen.

    Parameters
    ----------
    models : mapping of name to classifier or pipeline
        One row each.
    faces : Faces
    protocols : mapping of name to splitter, or to a list of (train, test) positions
        One column each.
    dimension : {None, "nested", "best"}
        ``None`` runs each model as it is. ``"nested"`` chooses the dimension inside each split's
        training images, as `nested_accuracy` does. ``"best"`` copies the papers: it takes the peak
        of `accuracy_by_dimension`, which has seen the test images, and the table says so. Both
        try every dimension up to the model's own, for a projection followed by `NearestNeighbor`.
        A model with no dimension, such as raw pixels, runs as it is.
    n_jobs : int, optional
        As in `evaluate`.
    keep_copies : bool
        As in `evaluate`. The table says how many probes were left out.

    Returns
    -------
    AccuracyTable

    Examples
    --------
    >>> import facelib as fl
    >>> from sklearn.pipeline import make_pipeline
    >>> models = {"PCA": make_pipeline(fl.Eigenfaces(), fl.NearestNeighbor())}
    >>> table = fl.accuracy_table(models, fl.load_orl(), {"first 5": fl.FirstK(5)}, "best")
    >>> table.cells.loc["PCA", "first 5"]
    '90.5 (78)'
    >>> latex = table.to_latex()
    """
    check_models(models)
    check_choice(dimension, "dimension", tuple(NOTES))
    if not isinstance(protocols, Mapping) or not protocols:
        raise TypeError('protocols must map names to splits, as in {"5 train": RandomK(5)}.')
    originals = find_originals(faces, keep_copies)
    studies = {title: Study(faces, cv, originals=originals) for title, cv in protocols.items()}
    results = {
        (name, title): rows
        for title, study in studies.items()
        for name, rows in _column(models, study, dimension, n_jobs).items()
    }
    cells = [[_cell(results[name, title]) for title in protocols] for name in models]
    note = ["Accuracy in percent"]
    note[0] += ", mean ± standard deviation over splits." if "±" in str(cells) else "."
    note.append(NOTES[dimension])
    if left_out := sum(sum(study.left_out) for study in studies.values()):
        note.append(f"Probes left out for having a copy in the gallery: {left_out:,}.")
    joined = pd.concat([r.assign(protocol=[title] * len(r)) for (_, title), r in results.items()])
    names = ["protocol", "method"]
    return AccuracyTable(
        pd.DataFrame(cells, pd.Index(list(models), name="Method"), list(protocols)),
        " ".join(filter(None, note)),
        joined[[*names, *joined.columns.drop(names)]].reset_index(drop=True),
    )
