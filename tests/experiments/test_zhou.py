import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import eigh
from sklearn.base import clone

import facelib as fl
from facelib.experiments import zhou
from facelib.experiments.claims import Verdict
from facelib.experiments.common import with_neighbor
from facelib.experiments.recorded import recorded
from facelib.experiments.zhou import FIRST_STAGE, LITERAL, PROPOSED, verdicts
from facelib.experiments.zhou.protocols import SCALED, SCALED_FIRST_STAGE, TEXTBOOK

YES, CHANGED, NO = Verdict.REPRODUCED, Verdict.WITH_CHANGE, Verdict.NOT_REPRODUCED
BEHIND = dict.fromkeys([LITERAL, SCALED, PROPOSED], -0.01)


def answers(table, method):
    return fl.predictions(table).query("method == @method")["predicted"].tolist()


def invented_sizes(bonus):
    """Every method gains two points a size; ``bonus`` maps (method, k) or a method to extra."""
    rows = [
        (name, s, 0.7 + 0.02 * k + 0.001 * s + bonus.get((name, k), bonus.get(name, 0)), k)
        for name in zhou.paper_models(160)
        for k in range(3, 9)
        for s in range(4)
    ]
    return pd.DataFrame(rows, columns=["method", "split", "accuracy", "k"])


def test_the_first_stage_solves_the_papers_kronecker_problem_without_centring():
    images, labels = np.random.default_rng(0).uniform(size=(6, 4, 4)), np.arange(6) // 3
    model = zhou.first_stage(4, normalize=False).fit(images, labels)
    W, stack = model.affinity_.toarray(), np.vstack(images)
    S_L, S_D = (
        stack.T @ np.kron(G, np.eye(4)) @ stack for G in (np.diag(W.sum(1)) - W, np.diag(W.sum(1)))
    )
    assert np.allclose(np.abs(model.right_), np.abs(eigh(S_L, S_D)[1]))


def test_the_literal_method_is_the_estimator_without_shrinkage_or_centring(orl32):
    whole = fl.TwoDLPPLDA(10, 10, shrinkage=0, lpp_shrinkage=0, center=False)
    models = {"parts": zhou.paper_models(160)[LITERAL]} | with_neighbor({"whole": whole})
    table = zhou.training_sizes(orl32, {5: fl.FirstK(5)}, models)
    assert answers(table, "parts") == answers(table, "whole")


def test_the_rivals_follow_the_training_size(orl32):
    table = zhou.training_sizes(orl32[:150], cv={k: fl.FirstK(k) for k in (2, 8)})
    for k, rows in table.groupby("k"):
        textbook = {TEXTBOOK: fl.Fisherfaces(n_pca=15 * (k - 1), shrinkage=0)}
        direct = fl.evaluate(with_neighbor(textbook), orl32[:150], fl.FirstK(k))
        assert answers(rows, TEXTBOOK) == answers(direct, TEXTBOOK)


@given(seed=st.integers(0, 999), people=st.integers(2, 5), features=st.integers(5, 9))
def test_every_discriminant_is_a_complete_set_of_eigenvectors(seed, people, features):
    labels = np.arange(40) % people
    Z = np.random.default_rng(seed).normal(size=(40, features))
    means = np.array([Z[labels == g].mean(axis=0) for g in labels])
    S_b, S_w = np.cov(means.T), np.cov((Z - means).T)
    P = zhou.EveryDiscriminant().fit(Z, labels).components_.T
    ratios = eigh(S_b, S_w, eigvals_only=True)[::-1]
    assert np.allclose(S_b @ P, S_w @ P * ratios)
    assert np.allclose(np.linalg.norm(P, axis=0), 1)
    assert np.linalg.matrix_rank(P) == features


def test_the_curves_run_as_far_as_the_papers_and_pass_through_the_table(orl32):
    curves = zhou.dimension_curves(orl32, cv=fl.FirstK(5))
    ends = curves.groupby("method")["dimension"].max()
    assert ends[[LITERAL, TEXTBOOK, "LPP (Zhou)", FIRST_STAGE]].tolist() == [100, 39, 60, 32]
    table = zhou.training_sizes(orl32, cv={5: fl.FirstK(5)})
    for method in [LITERAL, PROPOSED, *zhou.RIVALS]:
        point = curves[curves["dimension"] == (10 if method == FIRST_STAGE else 39)]
        assert answers(point, method) == answers(table, method)


def test_both_methods_are_tuned_over_as_many_candidates_and_see_no_probe(orl32):
    few, cv = orl32[:60], {3: fl.FirstK(3)}
    train, test = next(cv[3].split(few.images, few.labels))
    table = zhou.tuned_alike(few, cv=cv)
    for name in ("Fisherfaces (tuned)", f"{PROPOSED} (tuned)"):
        search = clone(zhou.tuned_models()[name]).fit(few.images[train], few.labels[train])
        assert len(search.cv_results_["params"]) == 9
        assert answers(table, name) == search.predict(few.images[test]).tolist()


def test_fitted_models_store_what_the_papers_formulas_say_and_a_gallery(orl32):
    sides, discriminant = 2 * 32 * 10, 100 * 39
    assert zhou.costs(orl32)["stored"].to_dict() == {
        TEXTBOOK: 32 * 32 * 39 + 200 * 39,
        FIRST_STAGE: sides + 200 * 100,
        LITERAL: sides + discriminant + 200 * 39,
    }
    whole = with_neighbor({"whole": fl.TwoDLPPLDA()})
    assert zhou.costs(orl32, models=whole)["stored"].item() == sides + discriminant + 200 * 39


@pytest.mark.parametrize(
    ("bonus", "expected"),
    [
        ({LITERAL: 0.01}, [YES] * 3),
        ({}, [Verdict.TIE] * 3),
        ({LITERAL: -0.01, SCALED: -0.01}, [NO] * 3),
        (BEHIND, [NO] * 3),
        (BEHIND | {PROPOSED: 0.01}, [CHANGED] * 3),
        (BEHIND | {SCALED_FIRST_STAGE: -0.1}, [YES, NO, NO]),
        ({LITERAL: 0.01, "OLPP (Zhou)": 0.02}, [YES, YES, NO]),
    ],
)
def test_a_lead_is_judged_under_the_kinder_scaling_and_over_the_best_rival(bonus, expected):
    assert [row.verdict for row in verdicts.ranking_claims(invented_sizes(bonus))] == expected


@pytest.mark.parametrize(
    ("bonus", "verdict"),
    [({}, YES), ({(LITERAL, 8): -0.05}, CHANGED), ({(FIRST_STAGE, 8): -0.05}, NO)],
)
def test_a_fall_with_more_training_images_is_noticed(bonus, verdict):
    assert verdicts.trend_claims(invented_sizes(bonus))[0].verdict == verdict


def test_a_wide_spread_is_noticed():
    sizes = invented_sizes({})
    sizes.loc[(sizes["method"] == LITERAL) & (sizes["split"] == 0), "accuracy"] -= 0.1
    sizes.loc[sizes["method"] == PROPOSED, "accuracy"] = 0.9
    assert verdicts.trend_claims(sizes)[1].verdict == CHANGED


def test_a_curve_that_still_climbs_is_highest_but_not_steady():
    rows = [
        (name, d, d / 8 if name == LITERAL else 0.9)
        for name in zhou.swept_models(160)
        for d in range(1, 9)
    ]
    curves = pd.DataFrame(rows, columns=["method", "dimension", "accuracy"])
    assert [row.verdict for row in verdicts.dimension_claims(curves)] == [YES, NO]


def test_costs_are_judged_against_both_rivals_with_a_margin():
    measured = pd.DataFrame(
        {"fit": [1, 2, 0.5], "name": [1, 0.5, 1.2], "stored": [5, 9, 4]},
        index=[LITERAL, TEXTBOOK, FIRST_STAGE],
    )
    found = [row.verdict for row in verdicts.cost_claims(measured)]
    assert found == [YES, YES, Verdict.TIE, NO]


def test_only_the_papers_own_database_gets_verdicts():
    judged = [row for row in zhou.database_claims(recorded) if row.verdict != Verdict.CONTEXT]
    assert {row.database for row in judged} == {"Yale"}
