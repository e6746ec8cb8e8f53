"""The public functions and the commands, which have neither peer nor floor."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PIL import Image
from sklearn.pipeline import make_pipeline

import facelib as fl

from .clock import Work, duration, in_turns, seconds

BIN = Path(sys.executable).parent


def write_folder(faces: fl.Faces, folder: Path) -> Path:
    for number, (image, label) in enumerate(zip(faces.images, faces.labels, strict=True)):
        (folder / str(label)).mkdir(exist_ok=True)
        Image.fromarray(image).save(folder / str(label) / f"{number}.png", compress_level=1)
    return folder


def function_times(faces: fl.Faces) -> dict[str, str]:
    train, probes, cv = faces[::2], faces[1::2], fl.RandomK(5, n_splits=10)
    models = {"PCA": make_pipeline(fl.Eigenfaces(50), fl.NearestNeighbor())}
    recognizer = fl.make_recognizer()
    D = fl.NearestNeighbor().fit(train.images, train.labels).distances(probes.images)
    with tempfile.TemporaryDirectory() as folder:
        work: dict[str, Work] = {
            "`load_faces`, PNG files": partial(fl.load_faces, write_folder(faces, Path(folder))),
            "`resize` to 28x23": partial(fl.resize, faces.images, (28, 23)),
            "`standardize`": partial(fl.standardize, faces.images),
            "`equalize_histogram`": partial(fl.equalize_histogram, faces.images),
            "`find_duplicates`": partial(fl.find_duplicates, faces),
            "`span_coordinates`": partial(fl.span_coordinates, faces.images),
            "`accuracy_by_dimension`, one split": partial(
                fl.accuracy_by_dimension, fl.Eigenfaces(150), faces, fl.FirstK(5)
            ),
            "`nested_accuracy`, one split": partial(
                fl.nested_accuracy, fl.Eigenfaces(), faces, fl.FirstK(5), range(1, 101)
            ),
            "`cmc_curve`": partial(fl.cmc_curve, D, train.labels, probes.labels),
            "`roc_curve`": partial(fl.roc_curve, D, train.labels, probes.labels),
            "`make_recognizer` fit, half": partial(recognizer.fit, train.images, train.labels),
            "`make_recognizer` predict, half": partial(recognizer.predict, probes.images),
            "`OpenSetRecognizer` fit, half": partial(
                fl.OpenSetRecognizer().fit, train.images, train.labels
            ),
        }
        times = {name: seconds(run, 0.15) for name, run in work.items()}
    studies = [partial(fl.evaluate, models, faces, cv, n_jobs) for n_jobs in (1, 2)]
    times["`evaluate`, ten splits"], times["the same, `n_jobs=2`"] = in_turns(studies, 0.2, turns=4)
    return {name: duration(taken) for name, taken in times.items()}


def command(*words: object) -> Work:
    environment = {name: value for name, value in os.environ.items() if name != "FACELIB_DATA"}
    return partial(
        subprocess.run, [*map(str, words)], check=True, capture_output=True, env=environment
    )


def command_rows() -> Iterator[list[str]]:
    with tempfile.TemporaryDirectory() as folder:
        work = {
            "`import facelib`": command(sys.executable, "-c", "import facelib"),
            "and its first estimator": command(
                sys.executable, "-c", "from facelib import Eigenfaces"
            ),
            "scikit-learn's `PCA`, for comparison": command(
                sys.executable, "-c", "from sklearn.decomposition import PCA"
            ),
            "`load_orl()`": fl.load_orl,
            "`facelib compare` on ORL": command(
                BIN / "facelib", "compare", write_folder(fl.load_orl(), Path(folder))
            ),
            "`facelib reproduce`, ORL alone": command(BIN / "facelib", "reproduce"),
        }
        for name, run in work.items():
            yield [name, duration(seconds(run))]
