import numpy as np
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA

import facelib as fl
from facelib.experiments import yang
from facelib.experiments.common import at_best_dimension, curves, ica


def test_ica_unmixes_independent_sources():
    generator = np.random.default_rng(0)
    sources = generator.uniform(size=(2000, 3))
    features = ica(3).fit_transform(sources @ generator.normal(size=(3, 12)))
    assert np.abs(np.corrcoef(sources.T, features.T)[:3, 3:]).max(axis=1).min() > 0.99


def test_ica_has_the_distances_of_whitened_pca(orl32):
    whitened = PCA(20, whiten=True, svd_solver="full").fit_transform(orl32.images.reshape(400, -1))
    features = ica(20).fit_transform(orl32.images)
    np.testing.assert_allclose(pdist(features), pdist(whitened) * np.sqrt(400 / 399))


def test_the_best_dimension_is_the_peak_of_the_curve_under_the_models_own_distance(orl32):
    faces, cv, models = orl32[:150], fl.RandomK(2, 3), yang.sweeps()
    peaks = yang.best_dimensions(curves(faces, cv, models))
    best = at_best_dimension(faces, cv, models)
    columns = ["method", "split", "dimension", "accuracy"]
    assert best[columns].to_dict("list") == peaks[columns].to_dict("list")
    size = best.groupby("method")["dimension"].first()
    refitted = fl.evaluate(yang.pca_and_twodpca(size["PCA"], size["2DPCA"]), faces, cv)
    assert best["accuracy"].tolist() == refitted["accuracy"].tolist()


def test_a_model_with_nothing_to_sweep_has_the_dimension_of_the_pixels(orl32):
    best = at_best_dimension(orl32[:50], fl.FirstK(2), {"pixels": fl.NearestNeighbor()})
    assert best["dimension"].tolist() == [32 * 32]
