"""Zhou's methods and experiments, which the paper runs on 32x32 images.

Our copy of the paper has lost its displayed equations. Its text gives the class graph, the 10x10
features and no centring or shrinkage. The heat kernel, its width, the length of the
discriminant's axes and the remedy for a singular within-class scatter are our guesses.
"""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline, make_pipeline

import facelib as fl

from ...evaluation.splits import list_splits
from ...linalg import class_deviations, unit_length
from ..common import Models, Series, curves, each_setting, resized, with_neighbor, within_freedom
from ..timing import cpu_time

FIRST_STAGE, PROPOSED = "(2D)²LPP", "(2D)²LPP+LDA"
LITERAL, TEXTBOOK = f"{PROPOSED} (literal)", "Fisherfaces (textbook)"
SCALED_FIRST_STAGE, SCALED = (f"{name} (solver's scaling)" for name in (FIRST_STAGE, PROPOSED))
#: Cai's published OLPP, which keeps every principal component. It is not among Zhou's rivals.
PUBLISHED_OLPP = "OLPP (literal)"
LPP_RIVALS = {"LPP (Zhou)": fl.LPP, "OLPP (Zhou)": fl.OrthogonalLPP, "KLPP (Zhou)": fl.KernelLPP}
RIVALS = [TEXTBOOK, *LPP_RIVALS, FIRST_STAGE]
#: The rows and columns that (2D)²LPP keeps.
SIDE = 10


class EveryDiscriminant(fl.VectorProjection):
    """Fisher's axes and then the eigenvectors of eigenvalue zero, which the paper also sweeps.

    Any basis of those would do, so a QR decomposition picks one that is the same on every machine.
    """

    nested = supervised = True

    def find_axes(self, X: np.ndarray, y: np.ndarray | None) -> np.ndarray:
        """Complete Fisher's axes to a basis that is orthogonal after whitening ``S_w = R'R``."""
        H_w = class_deviations(X, np.unique(np.asarray(y), return_inverse=True)[1])[1]
        R = np.linalg.cholesky(H_w.T @ H_w).T
        P = fl.Fisherfaces(shrinkage=0).fit(X, y).components_.T
        return unit_length(np.linalg.solve(R, np.linalg.qr(R @ P, mode="complete")[0]))


def first_stage(side: int = SIDE, normalize: bool = True) -> fl.TwoDLPP:
    """(2D)²LPP as the paper describes it, with unit axes or with the solver's scaling."""
    return fl.TwoDLPP(side, side, shrinkage=0, normalize=normalize, center=False)


def paper_models(freedom: int) -> dict[str, Pipeline]:
    """The paper's methods, with both lengths of axis, and the library's `TwoDLPPLDA`.

    ``freedom`` is N - c, to which PCA first cuts the vector methods, and the 100 features too if
    they are more. The paper's PCA sizes, 60 and 160, are N - c with its databases swapped.
    """
    lda = fl.Fisherfaces(n_pca=freedom if freedom < SIDE**2 else None, shrinkage=0)
    projections = {
        TEXTBOOK: fl.Fisherfaces(n_pca=freedom, shrinkage=0),
        **{name: rival(n_pca=freedom, shrinkage=0) for name, rival in LPP_RIVALS.items()},
        FIRST_STAGE: first_stage(),
        LITERAL: make_pipeline(first_stage(), lda),
        SCALED_FIRST_STAGE: first_stage(normalize=False),
        SCALED: make_pipeline(first_stage(normalize=False), lda),
        PROPOSED: fl.TwoDLPPLDA(SIDE, SIDE),
    }
    return with_neighbor(projections)


def swept_models(freedom: int, side: int = 32) -> dict[str, Any]:
    """The projections of the paper's figure 2, as large as it sweeps them, and Cai's OLPP."""
    pca = fl.Eigenfaces(min(SIDE**2, freedom))
    return {
        TEXTBOOK: fl.Fisherfaces(n_pca=freedom, shrinkage=0),
        **{
            name: rival(min(60, freedom), n_pca=freedom, shrinkage=0)
            for name, rival in LPP_RIVALS.items()
        },
        FIRST_STAGE: first_stage(side),
        LITERAL: make_pipeline(first_stage(), pca, EveryDiscriminant()),
        PROPOSED: fl.TwoDLPPLDA(SIDE, SIDE),
        PUBLISHED_OLPP: fl.OrthogonalLPP(min(60, freedom), weights="binary", shrinkage=1e-6),
    }


def tuned_models() -> dict[str, Any]:
    """Fisherfaces and (2D)²LPP + LDA at their defaults, and tuned inside the training images.

    Each has nine candidates: three settings of its first stage by three shrinkages of its
    discriminant. Three-fold cross-validation chooses, so it needs three images per person.
    """
    models = with_neighbor({"Fisherfaces": fl.Fisherfaces(), PROPOSED: fl.TwoDLPPLDA()})
    first_stages: dict[str, dict[str, list]] = {
        "Fisherfaces": {"n_pca": [None, 0.99, 0.95]},
        PROPOSED: {"lpp_shrinkage": [0.3, 0.7, 0.03]},
    }
    for name, settings in first_stages.items():
        step, values = models[name].steps[0][0], settings | {"shrinkage": [0.2, 0.5, 0.05]}
        grid = {f"{step}__{parameter}": values[parameter] for parameter in values}
        models[f"{name} (tuned)"] = GridSearchCV(models[name], grid, cv=3, error_score="raise")
    return models


def prepared(faces: fl.Faces) -> fl.Faces:
    """At 32x32, and without copies such as Yale's, which make the textbook scatter singular."""
    return resized(fl.drop_duplicates(faces), (32, 32))


def training_sizes(faces: fl.Faces, cv: Series = None, models: Models = None) -> pd.DataFrame:
    """Accuracy against the number ``k`` of training images per person (its tables 1 and 2).

    ``cv`` maps each k to its splits: by default ten random ones for k from 3 to 8. The paper's
    methods keep c - 1 features, or 10x10, so no dimension is chosen on the test images.

    Examples
    --------
    >>> import facelib as fl
    >>> from facelib.experiments import zhou
    >>> models = {"pixels": fl.NearestNeighbor()}
    >>> zhou.training_sizes(fl.load_orl(), {5: fl.FirstK(5)}, models)[["k", "accuracy"]]
       k  accuracy
    0  5       0.9
    """

    def run(splits: Any) -> pd.DataFrame:
        contenders = models or paper_models(within_freedom(faces, splits))
        return fl.evaluate(contenders, faces, splits, keep_copies=True)

    return each_setting("k", {k: fl.RandomK(k) for k in range(3, 9)} if cv is None else cv, run)


def dimension_curves(faces: fl.Faces, cv: Any = None, models: Models = None) -> pd.DataFrame:
    """Accuracy against ``dimension``, with five random training images per person (its figure 2).

    A model may be a projection with no classifier. The dimension of (2D)²LPP is its side.
    """
    cv = fl.RandomK(5) if cv is None else cv
    models = models or swept_models(within_freedom(faces, cv), min(faces.images.shape[1:]))
    return curves(faces, cv, models)


def tuned_alike(faces: fl.Faces, cv: Series = None, models: Models = None) -> pd.DataFrame:
    """Our own test: `training_sizes` of the two tuned methods, with three and five images."""
    cv = {k: fl.RandomK(k) for k in (3, 5)} if cv is None else cv
    return training_sizes(faces, cv, models or tuned_models())


def costs(faces: fl.Faces, cv: Any = None, models: Models = None) -> pd.DataFrame:
    """What each model costs on the first split, by default the first-five (its section 3.4).

    The columns are the CPU seconds to ``fit`` and to ``name`` all the probes, and the numbers
    ``stored`` in the axes and the gallery.
    """
    cv = fl.FirstK(5) if cv is None else cv
    gallery, probes = (faces[part] for part in list_splits(faces, cv)[0])
    paper = paper_models(within_freedom(faces, cv))
    rows = {}
    for name, model in (models or {n: paper[n] for n in (TEXTBOOK, FIRST_STAGE, LITERAL)}).items():
        fitted = clone(model)
        rows[name] = {
            "fit": cpu_time(partial(fitted.fit, gallery.images, gallery.labels)),
            "name": cpu_time(partial(fitted.predict, probes.images)),
            "stored": _axis_entries(fitted) + fitted[:-1].transform(gallery.images).size,
        }
    return pd.DataFrame.from_dict(rows, orient="index")


def _axis_entries(model: Any) -> int:
    if hasattr(model, "steps"):
        return sum(_axis_entries(step) for _, step in model.steps)
    owners = model, getattr(model, "lda_", None)
    axes = [getattr(o, name, None) for o in owners for name in ("left_", "right_", "components_")]
    return sum(part.size for part in axes if part is not None)
