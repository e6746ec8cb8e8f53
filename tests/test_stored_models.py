"""Models pickled by a release still load, and give the answers that they gave then.

To add a release, install it, run this file as a script with its number, and list it below.
"""

import gzip
import pickle
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import BaseEstimator, clone

import facelib as fl

STORED = Path(__file__).with_name("stored")
RELEASES = ["0.1.0", "0.2.0", "0.3.0"]
QUESTIONS = ["predict", "transform", "reconstruct", "distances", "kneighbors"]
QUESTIONS += ["distance_from_face_space"]

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")


def made_up_images():
    """Four patterns under noise: 32 images for training, their labels, and 16 probes."""
    steps = np.arange(48 * 8 * 7, dtype=np.int64).reshape(48, 8, 7)
    labels = np.arange(48) % 4
    images = (steps[labels] ** 3 % 127 + steps**2 % 101).astype(np.uint8)
    return images[:32], labels[:32], images[32:]


def answers(model):
    """What a model says of six probes, two of its own training images and two strangers."""
    X, _, probes = made_up_images()
    images = np.concatenate([probes[:6], X[:2], 255 - probes[:2, ::-1]])
    return {name: getattr(model, name)(images) for name in QUESTIONS if hasattr(model, name)}


def stored(release):
    """Each model of a release, with its answers."""
    files = [STORED / f"{name}.pickle.gz" for name in (release, f"{release}.answers")]
    return list(zip(*(pickle.loads(gzip.decompress(f.read_bytes())) for f in files), strict=True))


@pytest.mark.parametrize("release", RELEASES)
def test_stored_models_give_the_answers_that_they_gave(release):
    pairs = stored(release)
    assert len(pairs) >= 18
    for model, then in pairs:
        now = answers(model)
        assert_array_equal(now.get("predict"), then.pop("predict", None), err_msg=repr(model))
        for name, answer in then.items():
            close = 1e-6 * np.abs(answer).max()
            assert_allclose(now[name], answer, atol=close, err_msg=f"{model!r}.{name}")


@pytest.mark.parametrize("release", RELEASES)
def test_stored_models_have_every_parameter_and_can_be_fitted_again(release):
    X, y, _ = made_up_images()
    for model, then in stored(release):
        assert answers(clone(model).fit(X, y)).keys() >= then.keys(), repr(model)


if __name__ == "__main__":
    public = [getattr(fl, name) for name in fl.__all__]
    kinds = [c for c in public if isinstance(c, type) and issubclass(c, BaseEstimator)]
    kinds = [c for c in kinds if c not in (fl.VectorProjection, fl.MatrixProjection)]
    unfitted = [kind() for kind in kinds if kind is not fl.OpenSetRecognizer]
    unfitted += [
        fl.NearestNeighbor(3, metric="cosine"),
        fl.NearestMean(metric="columns"),
        fl.KLTransform(matrix="between"),
        fl.Eigenfaces(5, drop_first=2),
        fl.LPP(4, graph="knn"),
        fl.TwoDPCA(3, 2, flatten=True),
        fl.OpenSetRecognizer(fl.NearestNeighbor(), false_accept_rate=0.2),
    ]
    X, y, probes = made_up_images()
    fitted = [model.fit(X, y) for model in unfitted]
    # The recogniser keeps thousands of numbers an image, so it gets few, and no real faces.
    guard = fl.OpenSetRecognizer(None, 0.3, background=fl.Faces(probes[-5:, ::-1], range(5)))
    fitted += [model.fit(X[:7], y[:7]) for model in (fl.make_recognizer(), guard)]
    for name, things in ("", fitted), (".answers", [answers(model) for model in fitted]):
        packed = gzip.compress(pickle.dumps(things), mtime=0)
        (STORED / f"{sys.argv[1]}{name}.pickle.gz").write_bytes(packed)
