"""How often `OpenSetRecognizer` errs with few people, on databases other than its background.

    FACELIB_DATA=... python benchmarks/strangers.py [SEED]

Each draw enrols five random images of each of some random people, at the 5% setting. The probes
are up to 100 of their other images, and 100 images of everyone else.
"""

import os
import sys
import warnings
from pathlib import Path

import numpy as np
from scipy.stats import sem

import facelib as fl

SEED = int(sys.argv[1]) if sys.argv[1:] else 1
DRAWS = {3: 60, 4: 45, 6: 30, 10: 18}  # for each number of people, so that 180 are enrolled


def error_rates(faces: fl.Faces, n_people: int, draw: int) -> tuple[float, float]:
    """The shares of strangers' images that are accepted, and of the enrolled's that are refused."""
    rng = np.random.default_rng([n_people, draw, SEED])
    faces = faces[rng.permutation(len(faces))]
    chosen = np.isin(faces.labels, rng.permutation(faces.people)[:n_people])
    known, strangers = faces[chosen], faces[~chosen]
    train, test = next(fl.FirstK(5).split(known.images, known.labels))
    model = fl.OpenSetRecognizer().fit(known.images[train], known.labels[train])
    accepted = model.predict(strangers.images[:100]) != model.unknown_
    refused = model.predict(known.images[test[:100]]) == model.unknown_
    return accepted.mean(), refused.mean()


def main() -> None:
    """Print a Markdown table of strangers accepted / enrolled refused, in per cent."""
    data = Path(os.environ["FACELIB_DATA"])
    warnings.simplefilter("ignore")
    databases = {
        "Yale, by `crop_faces`": fl.crop_faces(data / "yalefaces").faces,
        "Cai's Yale": fl.load_faces(data / "cai" / "Yale_32x32.mat"),
        "CMU, 64x64": fl.load_cmu(data / "cmu_faces.zip", (64, 64)),
        "UMIST": fl.load_faces(data / "UMIST.mat"),
        "Cai's Yale B": fl.load_faces(data / "cai" / "YaleB_32x32.mat"),
    }
    print("| Database |", *(f"{n} people |" for n in DRAWS), "\n|---|" + "---|" * len(DRAWS))
    errors = []
    for name, faces in databases.items():
        distinct = fl.drop_duplicates(faces)
        trials = [
            100 * np.array([error_rates(distinct, n, draw) for draw in range(draws)])
            for n, draws in DRAWS.items()
        ]
        cells = ("{:.1f} / {:.1f} |".format(*rates.mean(axis=0)) for rates in trials)
        print(f"| {name} |", *cells, flush=True)
        errors += [sem(rates) for rates in trials]
    print(f"Standard errors run from {np.min(errors):.1f} to {np.max(errors):.1f}.")


if __name__ == "__main__":
    main()
