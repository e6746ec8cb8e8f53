import inspect
import json
import re
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest

from facelib.experiments import ledger
from facelib.experiments.claims import Verdict
from facelib.experiments.studies import Study

BOOK = Path(__file__).parents[2] / "book"


def labels_of(chapter):
    [path] = BOOK.glob(f"{chapter:02}-*.ipynb")
    text = "\n".join("".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"])
    return re.findall(r"^\(([\w-]+)\)=\s+#", text, re.MULTILINE)


# One test, since each process that ran a part of it would compute the ledger again.
def test_the_whole_ledger():
    rows = ledger.ledger()
    every_source_has_whole_rows(rows)
    a_claim_is_one_heading_with_a_row_for_each_database(rows)
    all_rows_are_printed(rows)
    each_row_leads_to_its_experiment(rows)


def every_source_has_whole_rows(rows):
    sources = ["PCA tutorial", "Thesis", "Yang 2004", "Zhou 2015", "Xuan 2014", "Cai 2006"]
    assert list(rows.source.unique()) == sources
    assert set(rows.origin) == {"live", "recorded"}
    assert (rows[["claim", "protocol", "result", "key"]].map(len) > 0).all(axis=None)
    assert ledger.tally(rows).to_numpy().sum() == len(rows)


def a_claim_is_one_heading_with_a_row_for_each_database(rows):
    assert rows.anchor.is_unique
    n_claims = len(rows.groupby(["source", "key", "claim"]))
    assert (
        len(rows.groupby(["source", "key"])) == len(rows.groupby(["source", "claim"])) == n_claims
    )
    assert (rows.claim != rows.claim.shift()).sum() == n_claims


def all_rows_are_printed(rows):
    text = ledger.as_text(rows)
    assert text.count("\n  Verdict ") == len(rows)
    assert not re.search(r"np\.|\bnan\b", text)
    assert max(map(len, text.splitlines())) <= 100


def each_row_leads_to_its_experiment(rows):
    for call in set(rows.rerun) - {""}:
        module, function = re.match(r"([\w.]+)\.(\w+)\(", call).groups()
        assert inspect.isfunction(getattr(import_module(f"facelib.experiments.{module}"), function))
    tested = rows[rows.verdict != Verdict.NOT_TESTABLE]
    assert (tested.section + tested.rerun != "").all()
    links = {(row.chapter, row.section) for row in rows.itertuples() if row.section}
    assert not {link for link in links if link[1] not in labels_of(link[0])}


def test_a_folder_without_databases_is_refused(tmp_path):
    with pytest.raises(ValueError, match="none of the databases.*yalefaces"):
        ledger.ledger(tmp_path)


def test_a_row_says_where_its_numbers_came_from(tmp_path, monkeypatch):
    def table(sha256):
        result = pd.DataFrame()
        result.attrs["sha256"] = sha256
        return result

    source = SimpleNamespace(database_claims=lambda results: [results("any").attrs["sha256"]])
    monkeypatch.setattr(ledger, "STUDIES", {"any": Study("yale", table)})
    monkeypatch.setattr(ledger, "recorded", lambda name: table("old"))
    monkeypatch.setattr(ledger, "recompute", lambda folder, name: table("new"))
    assert ledger.database_claims(source, tmp_path) == [("old", "recorded")]
    (tmp_path / "yalefaces").mkdir()
    [(used, origin)] = ledger.database_claims(source, tmp_path)
    assert used == "new" and "differ" in origin
