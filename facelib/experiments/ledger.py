"""Every checkable claim of the sources, with what became of it."""

import textwrap
from dataclasses import asdict
from functools import cache
from importlib import import_module
from pathlib import Path

import pandas as pd
from joblib import Parallel, cpu_count, delayed

from ..core.progress import progress
from ..data.orl import load_orl
from ..linalg import one_thread
from . import cai, thesis, tutorial, xuan, yang, zhou
from .claims import Claim, Verdict
from .recorded import recompute, recorded
from .studies import DATABASES, STUDIES

SOURCES = (tutorial, thesis, yang, zhou, xuan, cai)
LIVE, RECORDED = "live", "recorded"


def database_claims(source: object, data_folder: Path | None) -> list[tuple[Claim, str]]:
    """A source's claims about databases other than ORL, and where their numbers came from."""
    origins = set()

    @cache
    def results(name: str) -> pd.DataFrame:
        if data_folder is None or not STUDIES[name].is_in(data_folder):
            origins.add(RECORDED)
            return recorded(name)
        table = recompute(data_folder, name)
        same_images = table.attrs["sha256"] == recorded(name).attrs["sha256"]
        origins.add(LIVE if same_images else "live, on images that differ from the recorded ones")
        return table

    claims = source.database_claims(results) if hasattr(source, "database_claims") else []
    return [(claim, " and ".join(sorted(origins))) for claim in claims]


def source_rows(module: str, data_folder: Path | None) -> list[tuple[Claim, str]]:
    """All the claims of the source in this module, and where their numbers came from."""
    source = import_module(module)
    with one_thread():  # these matrices are small, and a second BLAS thread only waits
        on_orl = source.claims(load_orl()) if hasattr(source, "claims") else []
        return [(claim, LIVE) for claim in on_orl] + database_claims(source, data_folder)


def ledger(data_folder: str | Path | None = None) -> pd.DataFrame:
    """Rerun the sources' experiments and judge their claims.

    Parameters
    ----------
    data_folder : path, optional
        Where the Yale, CMU and Cai databases are. The claims about a database that is not
        there are judged on its recorded results.

    Returns
    -------
    DataFrame
        One row for each claim and database, with a claim's rows together: the fields of `Claim`,
        its ``anchor``, and its ``origin``, live or recorded.
    """
    folder = None if data_folder is None else Path(data_folder)
    places = [place for _, place in DATABASES.values()]
    if folder and not any((folder / place).exists() for place in places):
        raise ValueError(f"{folder} holds none of the databases. Expected: {', '.join(places)}.")
    # Processes, because small fits are mostly Python. Zhou's take half the time, so they go first.
    names = [source.__name__ for source in sorted(SOURCES, key=lambda source: source is not zhou)]
    workers = Parallel(min(cpu_count(), 3), return_as="generator")
    found = workers(delayed(source_rows)(name, folder) for name in names)
    by_name = dict(zip(names, progress(found, "Reproducing", len(names)), strict=True))
    rows = [row for source in SOURCES for row in by_name[source.__name__]]
    table = pd.DataFrame(
        asdict(claim) | {"anchor": claim.anchor, "origin": origin} for claim, origin in rows
    )
    statement = table.groupby(["source", "claim"], sort=False).ngroup()
    return table.iloc[statement.argsort(kind="stable")].reset_index(drop=True)


def tally(rows: pd.DataFrame) -> pd.DataFrame:
    """How many of each source's rows have each verdict."""
    counts = pd.crosstab(rows["source"], rows["verdict"].astype(str))
    return counts.reindex(
        index=rows["source"].unique(), columns=[v.value for v in Verdict], fill_value=0
    ).rename_axis(index=None, columns=None)


def as_text(rows: pd.DataFrame, width: int = 100) -> str:
    """The ledger as plain text for a terminal."""
    lines = []
    for source, claims in rows.groupby("source", sort=False):
        lines += [str(source), "=" * len(str(source)), ""]
        for claim, tests in claims.groupby("claim", sort=False):
            lines.append(textwrap.fill(str(claim), width))
            for row in tests.itertuples():
                where = f" on {row.database}" if row.database else ""
                origin = "" if row.origin == LIVE else f"; {row.origin}"
                fields = {
                    "Verdict": f"{row.verdict.upper()}{where} (chapter {row.chapter}{origin})",
                    "Protocol": row.protocol,
                    "Result": row.result,
                    "Rerun": row.rerun,
                }
                lines += [
                    textwrap.fill(
                        text, width, initial_indent=f"  {name:<10}", subsequent_indent=" " * 12
                    )
                    for name, text in fields.items()
                    if text
                ]
                lines.append("")
    totals = ", ".join(f"{n} {verdict}" for verdict, n in tally(rows).sum().items())
    return "\n".join([*lines, textwrap.fill(f"{len(rows)} rows: {totals}.", width)])
