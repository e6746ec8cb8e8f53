"""Models pickled by a release still load, and answer as a fresh fit does.

To add a release, install it, run this file as a script with its number, and list it below.
"""

import gzip
import pickle
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.base import BaseEstimator, clone, is_classifier

import facelib as fl

STORED = Path(__file__).with_name("stored")


def made_up_images():
    """Four patterns under noise: 32 images for training, their labels, and 16 probes."""
    steps = np.arange(48 * 8 * 7, dtype=np.int64).reshape(48, 8, 7)
    labels = np.arange(48) % 4
    images = (steps[labels] ** 3 % 127 + steps**2 % 101).astype(np.uint8)
    return images[:32], labels[:32], images[32:]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
@pytest.mark.parametrize("release", ["0.1.0"])
def test_stored_models_answer_as_fresh_ones(release):
    X, y, probes = made_up_images()
    models = pickle.loads(gzip.decompress((STORED / f"{release}.pickle.gz").read_bytes()))
    assert len(models) >= 18
    for model in models:
        method = "predict" if is_classifier(model) else "transform"
        stored, fresh = (getattr(m, method)(probes) for m in (model, clone(model).fit(X, y)))
        assert_allclose(stored, fresh, atol=1e-6 * np.abs(fresh).max(), err_msg=repr(model))


if __name__ == "__main__":
    public = [getattr(fl, name) for name in fl.__all__]
    kinds = [c for c in public if isinstance(c, type) and issubclass(c, BaseEstimator)]
    unfitted = [fl.make_recognizer(), *(kind() for kind in kinds)]
    fitted = [model.fit(*made_up_images()[:2]) for model in unfitted]
    (STORED / f"{sys.argv[1]}.pickle.gz").write_bytes(gzip.compress(pickle.dumps(fitted)))
