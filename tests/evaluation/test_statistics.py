import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import facelib as fl
from facelib.evaluation.statistics import Comparison


def table(**scores):
    rows = [(name, s, x) for name, values in scores.items() for s, x in enumerate(values)]
    return pd.DataFrame(rows, columns=["method", "split", "accuracy"])


@given(st.integers(0, 10**6), st.integers(3, 20))
def test_without_overlap_it_is_students_paired_test(seed, J):
    a, b = np.random.default_rng(seed).uniform(0.45, 0.55, (2, J))
    results = table(a=a, b=b).sample(frac=1, random_state=seed)
    ours = fl.paired_comparison(results, "a", "b", test_train_ratio=0)
    theirs = stats.ttest_rel(a, b)
    assert (ours.low, ours.high) == pytest.approx(theirs.confidence_interval())
    assert ours.p_value == pytest.approx(theirs.pvalue)
    assert ours.real == (theirs.pvalue < 0.05)
    row = fl.summarize(results, test_train_ratio=0).set_index("method").loc["a"]
    assert (row.low, row.high) == pytest.approx(stats.ttest_1samp(a, 0).confidence_interval())


def test_the_correction_by_hand():
    # The differences are 1, 2 and 3 points, so s = 1; the 97.5% point of t with 2 d.f. is 4.303.
    results = table(a=[0.91, 0.92, 0.93], b=[0.9] * 3)
    results.attrs["test_train_ratio"] = 2 / 3
    comparison = fl.paired_comparison(results, "a", "b")
    assert str(comparison) == "+2.0 points (interval −2.3 to +6.3)"
    assert not comparison.real
    assert fl.summarize(results).high[0] == pytest.approx(0.96303, abs=1e-5)


def test_identical_methods_do_not_differ():
    comparison = fl.paired_comparison(table(a=[0.9, 0.8], b=[0.9, 0.8]), "a", "b", 0.95, 1)
    assert (comparison.p_value, comparison.real) == (1, False)


def test_tables_that_cannot_be_compared():
    with pytest.raises(ValueError, match="test_train_ratio"):
        fl.summarize(table(a=[0.9, 0.8]))
    with pytest.raises(ValueError, match="mcnemar"):
        fl.paired_comparison(table(a=[0.9], b=[0.8]), "a", "b")
    with pytest.raises(ValueError, match="same two or more"):
        fl.paired_comparison(table(a=[0.9, 0.8, 0.7], b=[0.8, 0.8]), "a", "b")
    with pytest.raises(ValueError, match="'c'"):
        fl.paired_comparison(table(a=[0.9, 0.8]), "a", "c")


def test_mcnemar_counts_only_disagreements():
    first, second = np.repeat([[1, 1], [1, 0], [0, 1], [0, 0]], [80, 7, 1, 12], axis=0).T
    assert fl.mcnemar(first == 1, second == 1) == pytest.approx(2 * (1 + 8) / 2**8)
    assert fl.mcnemar(first, first) == 1


def test_a_few_splits_that_happen_to_agree_prove_nothing():
    comparison = fl.paired_comparison(table(a=[0.9, 0.8], b=[0.8, 0.7]), "a", "b", 0.95, 1)
    assert comparison.difference == pytest.approx(0.1)
    assert not comparison.real


def test_an_end_just_past_zero_keeps_its_sign_and_a_digit():
    assert str(Comparison(0.0, -0.0003, 0.012, 1.0)) == "0.0 points (interval −0.03 to +1.2)"
