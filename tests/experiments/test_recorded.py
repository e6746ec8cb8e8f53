import pandas as pd
import pytest

from facelib.experiments import recorded as record_module
from facelib.experiments.recorded import RECORDS, recompute, record, record_path, recorded
from facelib.experiments.studies import STUDIES, Study


def test_the_records_are_exactly_the_studies():
    assert sorted(RECORDS.iterdir()) == sorted(map(record_path, STUDIES))


@pytest.mark.parametrize("name", STUDIES)
def test_recorded_results_are_what_the_code_gives_now(name, data_folder):
    fresh, stored = recompute(data_folder, name), recorded(name)
    assert fresh.attrs == stored.attrs
    if "predicted" in stored:  # another BLAS may settle a near tie the other way
        assert (fresh.pop("predicted") != stored.pop("predicted")).mean() < 1e-3
    pd.testing.assert_frame_equal(
        fresh, stored, check_dtype=False, check_categorical=False, rtol=1e-4, atol=1e-6
    )


def test_a_failing_study_leaves_its_record_as_it_was(tmp_path, monkeypatch, orl32):
    def count(faces):
        return pd.DataFrame({"method": ["é"], "images": [len(faces)]})

    studies = {"a/b": Study("cmu", count)}
    monkeypatch.setattr(record_module, "RECORDS", tmp_path)
    monkeypatch.setattr(record_module, "STUDIES", studies)
    monkeypatch.setattr(record_module, "load_database", lambda folder, name: orl32)
    record(tmp_path, ["a/b"])
    studies["a/b"] = Study("cmu", lambda faces: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        record(tmp_path, ["a/b"])
    assert recorded("a/b").to_dict("list") == {"method": ["é"], "images": [400]}
