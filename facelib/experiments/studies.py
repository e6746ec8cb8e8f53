"""Which protocols are run on the databases that readers must obtain for themselves."""

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import LeaveOneOut

import facelib as fl

from ..data.duplicates import DuplicateImagesWarning
from . import cai, recognition, unseen, xuan, yang, zhou
from .common import curves, resized
from .conditions import across_conditions

#: Each database's loader, and its place in the folder that ``FACELIB_DATA`` names.
DATABASES = {
    "cai-orl": ("load_faces", "cai/ORL_32x32.mat"),
    "cai-yale": ("load_faces", "cai/Yale_32x32.mat"),
    "cai-yale-b": ("load_faces", "cai/YaleB_32x32.mat"),
    "yale": ("load_yale", "yalefaces"),
    "yale-b": ("load_yale_b", "CroppedYale.zip"),
    "cmu": ("load_cmu", "cmu_faces.zip"),
    "umist": ("load_faces", "UMIST.mat"),
}


@dataclass(frozen=True)
class Study:
    """A deterministic experiment on one of `DATABASES`.

    ``run`` takes the faces, and then the path of each of ``files``, which are places in the data
    folder. Its table is that of `facelib.predictions` wherever an interval will be wanted.
    """

    database: str
    run: Callable[..., pd.DataFrame]
    files: tuple[str, ...] = ()

    def is_in(self, data_folder: Path) -> bool:
        """Whether the folder holds all that the study needs."""
        places = DATABASES[self.database][1], *self.files
        return all((Path(data_folder) / place).exists() for place in places)


@cache
def load_database(data_folder: Path, database: str) -> fl.Faces:
    """Load one of `DATABASES`, once."""
    loader, place = DATABASES[database]
    # Each study deals with its database's known copies, so they are no news to whoever runs it.
    with warnings.catch_warnings(action="ignore", category=DuplicateImagesWarning):
        return getattr(fl, loader)(Path(data_folder) / place)


def _probes(protocol: Callable, cv: Any = None) -> Callable[[fl.Faces], pd.DataFrame]:
    return lambda faces: fl.predictions(protocol(faces, cv))


def _with_and_without_copies(run: Callable, yale: fl.Faces) -> pd.DataFrame:
    tables = {"kept": run(yale), "removed": run(fl.drop_duplicates(yale))}
    return pd.concat(tables, names=["duplicates"]).reset_index("duplicates")


def _dropping_three(faces: fl.Faces) -> pd.DataFrame:
    """The leave-one-out ``error`` of 30 eigenfaces with 0 and 3 ``dropped``, after Belhumeur."""
    models = {str(dropped): fl.Eigenfaces(30, drop_first=dropped) for dropped in (0, 3)}
    accuracy = curves(faces, LeaveOneOut(), models, [30]).groupby("method")["accuracy"].mean()
    return pd.DataFrame({"images": len(faces), "dropped": [0, 3], "error": 1 - accuracy})


def _from_normal(yale: fl.Faces) -> pd.DataFrame:
    """Train on each person's normal image, and test on the conditions that hold no copy of it."""
    faces = yale[~np.isin(yale.attributes["condition"], ["noglasses", "glasses", "sad"])]
    return across_conditions(yang.pca_and_twodpca(None), faces, {"condition": "normal"})


def _on_cais_splits(protocol: Callable, n_splits: int, sizes: range, crop: str) -> Study:
    return Study(
        f"cai-{crop.lower()}",
        lambda faces, folder: protocol(faces, cai.published_splits(folder, sizes, n_splits)),
        (f"cai/splits/{crop}",),
    )


def _zhou_means(protocol: Callable, keys: list[str], faces: fl.Faces) -> pd.DataFrame:
    groups = protocol(zhou.prepared(faces)).groupby(keys, as_index=False, sort=False)
    return groups[["accuracy"]].mean()


def _zhou_tuned(faces: fl.Faces) -> pd.DataFrame:
    return fl.predictions(zhou.tuned_alike(zhou.prepared(faces)))


def _xuan_expressions(cmu: fl.Faces) -> pd.DataFrame:
    """`xuan.readings` under each ``rule``, and the size that direct LDA chooses."""
    cmu = resized(cmu, (30, 32))
    table = pd.concat(
        xuan.by_expression(cmu, models=partial(xuan.readings, classifier)).assign(rule=rule)
        for rule, classifier in [("neighbour", fl.NearestNeighbor()), ("mean", fl.NearestMean())]
    )[["rule", "dimension", "method", "split", "accuracy"]]
    gallery = cmu[xuan.expression_splits(cmu)[0][0]]
    direct_lda = fl.DirectLDA().fit(gallery.images, gallery.labels)
    table.attrs["direct_lda_size"] = direct_lda.n_components_
    return table


#: Each study by its name, which is its source or module, its database and its subject.
STUDIES = {
    "yang/yale/leave-one-out": Study(
        "yale", partial(_with_and_without_copies, _probes(yang.leave_one_out))
    ),
    "yang/yale/dropping-three": Study("yale", partial(_with_and_without_copies, _dropping_three)),
    "yang/yale/conditions": Study("yale", _from_normal),
    "cai/orl/centroids": _on_cais_splits(cai.centroid_errors, 50, range(2, 9), "ORL"),
    "cai/orl/tables": _on_cais_splits(cai.tables, cai.N_SPLITS, range(2, 6), "ORL"),
    "cai/yale/centroids": _on_cais_splits(cai.centroid_errors, 50, range(2, 9), "Yale"),
    "cai/yale/tables": _on_cais_splits(cai.tables, cai.N_SPLITS, range(2, 6), "Yale"),
    **{
        f"zhou/{database}/{name}": Study(database, partial(_zhou_means, protocol, keys))
        for database in zhou.verdicts.DATABASES
        for name, protocol, keys in [
            ("sizes", zhou.training_sizes, ["method", "k", "split"]),
            ("dimensions", zhou.dimension_curves, ["method", "dimension"]),
        ]
    },
    **{
        f"zhou/{database}/tuned": Study(database, _zhou_tuned)
        for database in zhou.verdicts.TUNED_ON
    },
    "xuan/cmu/expressions": Study("cmu", _xuan_expressions),
    **{
        f"recognition/{database}/{name}": Study(database, _probes(protocol, cv))
        for database, name, protocol, cv in [
            ("cai-yale", "methods", recognition.side_by_side, fl.RandomK(5)),
            ("cai-yale", "steps", recognition.build_up, fl.RandomK(2)),
            ("cai-yale", "peers", recognition.against_peers, fl.RandomK(5)),
            ("cai-yale-b", "steps", recognition.build_up, fl.RandomK(5, 3)),
            ("cai-yale-b", "peers", recognition.against_peers, fl.RandomK(5, 3)),
            ("cmu", "peers", recognition.against_peers, fl.RandomK(5, 5)),
        ]
    },
    "unseen/yale-b/light": Study("yale-b", unseen.new_light),
    "unseen/yale-b/dimension": Study("yale-b", unseen.light_dimension),
    "unseen/yale/side-light": Study("yale", unseen.side_light),
    "unseen/umist/pose": Study("umist", unseen.new_pose),
}
