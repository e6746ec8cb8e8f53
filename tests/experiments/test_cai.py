import numpy as np
import pytest
from scipy.linalg import eigh
from scipy.spatial.distance import pdist
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.preprocessing import normalize

import facelib as fl
from facelib.experiments import cai
from facelib.experiments.claims import Verdict
from facelib.experiments.recorded import recorded


def test_all_of_cais_published_errors_are_met():
    assert [row.verdict for row in cai.database_claims(recorded)] == [Verdict.REPRODUCED] * 4


@pytest.mark.parametrize(("study", "shift"), [("centroids", 0.1), ("tables", 6)])
def test_other_errors_are_not_reproduced(study, shift):
    def shifted(name):
        table = recorded(name)
        table.loc[0, "error"] += shift * name.endswith(study)
        return table

    failed = [c.key for c in cai.database_claims(shifted) if c.verdict == Verdict.NOT_REPRODUCED]
    assert failed == [study] * 2


def test_the_published_lpp_is_the_unregularised_eigenproblem_with_cosine_weights(orl32):
    faces = cai.unit_length(orl32[:100])
    train, test = faces[::2], faces[1::2]
    X, probes = (part.images.reshape(50, -1) for part in (train, test))
    basis = np.linalg.svd(X - X.mean(axis=0), full_matrices=False).Vh[:49].T
    Z, W = (X - X.mean(axis=0)) @ basis, (train.labels[:, None] == train.labels) * (X @ X.T)
    np.fill_diagonal(W, 0)
    axes = basis @ eigh(Z.T @ W @ Z, Z.T @ np.diag(W.sum(axis=1)) @ Z)[1][:, -9:]

    models = cai.published_models(n_pca=40)
    ours = {m: pdist(models[m].fit(X, train.labels).transform(probes)) for m in ("LPP", "OLPP")}
    np.testing.assert_allclose(ours["OLPP"], pdist(probes @ np.linalg.qr(axes).Q), rtol=1e-3)
    np.testing.assert_allclose(ours["LPP"], pdist(probes @ axes), rtol=0.03)  # cosines of 0.95


def test_each_model_has_its_own_errors_on_images_of_unit_length(orl32):
    faces, cv = orl32[:100], fl.RandomK(2, 3)
    models = {"mean": fl.NearestMean(), "neighbour": fl.NearestNeighbor()}
    brightness = np.linspace(0.1, 1, 100)[:, None, None]
    table = cai.centroid_errors(fl.Faces(faces.images * brightness, faces.labels), {2: cv}, models)
    X = normalize(faces.images.reshape(100, -1))
    for row, peer in zip(
        table.itertuples(), [NearestCentroid(), KNeighborsClassifier(1)], strict=True
    ):
        errors = 100 * (1 - cross_val_score(peer, X, faces.labels, cv=cv))
        assert (row.error, row.std) == pytest.approx((errors.mean(), errors.std(ddof=1)))
