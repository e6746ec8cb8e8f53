import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from typer.testing import CliRunner

from facelib.cli import app
from facelib.compare import intake, report


@pytest.fixture(autouse=True)
def photographs(orl, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FACELIB_DATA", raising=False)
    for start, person in [(0, "ann"), (10, "bob"), (20, "[bold]cy")]:
        Path("faces", person).mkdir(parents=True)
        for number in range(4):
            Image.fromarray(orl.images[start + number]).save(f"faces/{person}/{number}.png")


def run(line):
    return CliRunner().invoke(app, line.split(), catch_exceptions=False)


def posix(text):
    return text.replace(os.sep, "/")


def test_compare_prints_and_writes_its_table():
    shutil.copy("faces/[bold]cy/0.png", "faces/[bold]cy/copy.png")
    result = run("compare faces --size 24x20 --splits 2 --csv a.csv --figure a.PNG")
    assert result.exit_code == 0
    assert "12 images of 3 people at 24x20; 2 per person for training" in result.stdout
    assert "People: [bold]cy (4), ann (4), bob (4)" in result.stdout
    assert "Hint" not in result.stderr
    assert "Used once: faces/[bold]cy/0.png = faces/[bold]cy/copy.png" in posix(result.stderr)
    table = pd.read_csv("a.csv").set_index("method")
    assert f"{table.loc['PCA', 'mean']:.1%}" in result.stdout
    assert Image.open("a.PNG").format == "PNG"


def test_compare_names_the_photographs_without_a_face():
    pytest.importorskip("cv2")
    Image.new("L", (99, 99)).save("faces/ann/wall.png")
    result = run("compare faces --detect --size 16 --splits 2")
    assert result.exit_code == 0
    assert "Left out, no face found: faces/ann/wall.png" in posix(result.stderr)


@pytest.mark.parametrize(
    "line, cause",
    [
        ("compare typo --csv old.csv", "typo does not exist"),
        ("compare empty --csv old.csv", "empty holds no images"),
        ("compare faces --train 4 --csv old.csv", "Too few images"),
        ("compare faces/ann", "Pass --pattern, or --per-person"),
        ("compare faces/ann/0.png", "is not a folder"),
        ("compare faces --size 0x4", "--size must be"),
        ("compare faces --size 99999", "2 GiB. Pass a smaller size, such as --size 64x64."),
        ("compare faces --pattern (", "not a regular expression"),
        ("compare faces --csv nowhere/a.csv", "Cannot write nowhere/a.csv"),
        ("compare faces --csv faces/ann/0.png", "must end in .csv"),
        ("compare faces --figure faces/ann/0.png", "among the photographs"),
        ("compare faces --labels old.csv --csv old.csv", "it holds the labels"),
        ("compare faces --shape 4x5", "--shape is for array files"),
        ("compare faces --shape 4x5 --detect", "--shape is for array files"),
        ("reproduce --data typo", "typo is not a folder"),
        ("reproduce --record", "--record needs the databases"),
    ],
)
def test_a_mistake_is_one_line_and_harms_nothing(line, cause):
    Path("empty").mkdir()
    Path("old.csv").write_text("old")
    result = run(line)
    assert (result.exit_code, result.stdout) == (1, "")
    (message,) = result.stderr.splitlines()
    assert message.startswith("Error: ") and cause in posix(message)
    assert Path("old.csv").read_text() == "old"


def test_the_entry_point_exits_without_a_traceback():
    command = [sys.executable, "-c", "from facelib.cli import main; main()", "compare", "typo"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (1, "Error: typo does not exist.\n")


@pytest.mark.parametrize(
    "line, variable, expected",
    [
        ("reproduce", None, [("ledger", None)]),
        ("reproduce", "faces", [("ledger", Path("faces"))]),
        ("reproduce --record --data .", "faces", [("record", Path()), ("ledger", Path())]),
    ],
)
def test_reproduce_passes_on_the_data_folder(monkeypatch, line, variable, expected):
    from facelib.experiments import ledger, recorded

    calls = []
    monkeypatch.setattr(recorded, "record", lambda folder: calls.append(("record", folder)))
    monkeypatch.setattr(ledger, "ledger", lambda folder: calls.append(("ledger", folder)) or "rows")
    monkeypatch.setattr(ledger, "as_text", str.upper)
    if variable:
        monkeypatch.setenv("FACELIB_DATA", variable)
    assert run(line).stdout == "ROWS\n"
    assert calls == expected


def test_whoever_has_too_few_photographs_is_named(orl):
    Path("faces/dee").mkdir()
    Image.fromarray(orl.images[99]).save("faces/dee/1.png")
    result = run("compare faces --size 16 --splits 2")
    assert "Left out, with fewer than 3 images: dee (1)" in result.stdout


@pytest.mark.parametrize(
    "line, people",
    [
        ("numbered --per-person 4", "1 (4), 2 (4)"),
        ("numbered --labels who.csv --exclude 0.png --exclude 7.*", "x (3), y (3)"),
        ("rows.npz --shape 112x92", "1 (10), 2 (10)"),
    ],
)
def test_the_layout_options_reach_the_loader(orl, line, people):
    Path("numbered").mkdir()
    for number in range(8):
        Image.fromarray(orl.images[6 + number]).save(f"numbered/{number}.png")
    rows = [f"{number}.png,{'xy'[number // 4]}" for number in range(8)]
    Path("who.csv").write_text("\n".join(["file,person", *rows]), "utf-8")
    np.savez("rows.npz", X=orl.images[:20].reshape(20, -1), y=orl.labels[:20])
    assert f"People: {people}\n" in run(f"compare {line} --size 16 --splits 2").stdout


@pytest.mark.parametrize("detector", [True, False])
def test_uncropped_photographs_get_a_hint(orl, monkeypatch, detector):
    """With the detector even if each person's wall gives them away; without it, near chance."""
    if detector:
        pytest.importorskip("cv2")
    else:
        monkeypatch.setattr(intake, "look_uncropped", Mock(side_effect=ImportError))
    rng = np.random.default_rng(0)
    for number, path in enumerate(sorted(Path("faces").glob("*/*.png"))):
        wall = Image.new("L", (480, 360), 100 * (number // 4) if detector else 90)
        wall.paste(Image.open(path), tuple(rng.integers((380, 240))))
        wall.save(path)
    assert "with --detect" in run("compare faces --size 32 --splits 2").stderr


@pytest.mark.parametrize("option", ["", "--detect"])
def test_the_limit_comes_before_any_decoding(monkeypatch, option):
    monkeypatch.setattr(intake, "MAX_IMAGES", 12)
    Path("faces/ann/00.png").write_bytes(b"damaged")
    assert re.search(r"13 images.*12", run(f"compare faces {option}").stderr)


@pytest.mark.parametrize("encoding, name", [("cp936", "张三"), ("cp1252", r"\u5f20\u4e09")])
def test_output_survives_a_windows_code_page(encoding, name):
    Path("faces/ann").rename("faces/张三")
    script = (
        "from facelib import cli; from facelib.experiments import ledger\n"
        "ledger.ledger, ledger.as_text = str, lambda rows: '\\u22123.2 points'\n"
        "cli.main()"
    )
    compared, reproduced = (
        subprocess.run(
            [sys.executable, "-c", script, *line.split()],
            env=os.environ | {"PYTHONIOENCODING": encoding},
            capture_output=True,
            check=True,
        ).stdout.decode(encoding)
        for line in ("compare faces --size 16 --splits 2 --csv a.csv", "reproduce")
    )
    assert f"{name} (4)" in compared and re.search(r"\(2D\)(²|\^2)LPP", compared)
    assert "(2D)²LPP" in pd.read_csv("a.csv")["method"].tolist()
    assert reproduced.strip() == "-3.2 points"


def test_the_files_are_written_even_if_printing_fails(monkeypatch):
    monkeypatch.setattr(report, "as_text", Mock(side_effect=OSError("closed")))
    assert run("compare faces --size 16 --splits 2 --csv a.csv --figure a.svg").exit_code == 1
    assert Path("a.csv").exists() and Path("a.svg").exists()
