"""The troubleshooting appendix quotes messages as the library words them."""

import re
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from scipy.io import savemat

import facelib as fl
from facelib.compare.study import compare

PAGE = Path(__file__).parents[1] / "book" / "troubleshooting.md"
FILES = {
    "nothing": {},
    "no images": {"README": None},
    "two sizes": {"ann/1.png": (7, 6), "bob/1.png": (8, 6)},
    "no names": {"IMG_0001.jpg": (7, 6)},
    "conditions": {"ann_happy_01.jpg": (7, 6), "ann_sad_01.jpg": (7, 6)},
    "numbers": {"orl001.bmp": (7, 6), "orl002.bmp": (7, 6)},
    "two accounts": {f"{y}/{n}_1.jpg": (7, 6) for y in (2023, 2024) for n in ("ann", "bob")},
    "running number": {f"{n + 1}_{n // 2 + 1}.jpg": (7, 6) for n in range(4)},
    "copied folder": {"ann/1.jpg": (7, 6), "ann - Kopie/1.jpg": (7, 6)},
    "damaged": {"ann/2.jpg": None},
    "copies": {"ann/1.png": (7, 6), "ann/2.png": (7, 6)},
}
CALLS = [
    lambda X, y: fl.Eigenfaces().fit(X).transform(X.mT),
    lambda X, y: fl.Eigenfaces().fit(X).transform(X[0]),
    lambda X, y: fl.Eigenfaces().fit(np.stack([X] * 3, axis=-1)),
    lambda X, y: fl.Eigenfaces(50).fit(X),
    lambda X, y: fl.Eigenfaces().fit(X * np.nan),
    lambda X, y: fl.Eigenfaces().fit(X[:1]),
    lambda X, y: fl.TwoDPCA().fit(X.reshape(20, -1)),
    lambda X, y: fl.NearestNeighbor(metric="columns").fit(np.ones((20, 19)), y),
    lambda X, y: fl.Fisherfaces().fit(X),
    lambda X, y: fl.Fisherfaces().fit(X[:10], y[:10]),
    lambda X, y: fl.Fisherfaces().fit(X[::10], y[::10]),
    lambda X, y: fl.Fisherfaces(shrinkage=0).fit(X, y),
    lambda X, y: fl.SPCA(2, l1=1e12).fit(X),
    lambda X, y: next(fl.FirstK(11).split(X, y)),
    lambda X, y: next(fl.FirstK(10).split(X, y)),
    lambda X, y: fl.paired_comparison(
        pd.concat([scored("PCA", X, y, 5), scored("LPP", X, y, 6)]), "PCA", "LPP"
    ),
    lambda X, y: scored("PCA", X[np.r_[:5, :4, 9:20]], y, 5),
    lambda X, y: compare(fl.Faces(X, y), k=10),
    lambda X, y: fl.OpenSetRecognizer().fit(X, y),
    lambda X, y: fl.OpenSetRecognizer(None, 0.01).fit(np.ones((50, 2, 2)), np.arange(50) // 10),
    lambda X, y: fl.OpenSetRecognizer().fit(X, np.repeat(["ann", "unknown"], 10)),
    lambda X, y: fl.skin_crop(np.stack([X[0]] * 3, axis=-1)),
]


def scored(name, X, y, k):
    return fl.evaluate({name: fl.NearestNeighbor()}, fl.Faces(X, y), fl.FirstK(k))


def assert_quoted(call):
    with pytest.raises(Exception) as caught, warnings.catch_warnings(action="error"):
        call()
    message = f"> {caught.value}".replace("\\", "/")
    quotes = [line for line in PAGE.read_text("utf-8").splitlines() if line.startswith("> ")]
    patterns = [".*".join(map(re.escape, quote.split(" …"))) for quote in quotes]
    assert any(re.fullmatch(pattern, message, re.DOTALL) for pattern in patterns), message


@pytest.mark.parametrize("files", FILES.values(), ids=FILES)
def test_loading_messages(files, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, shape in files.items():
        path = Path("photos", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        if shape:
            Image.new("L", shape[::-1]).save(path)
    assert_quoted(lambda: fl.load_faces("photos"))


def test_messages_about_tables_and_arrays(orl, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("photos").mkdir()
    for name in ("photos/1.png", "photos/2.png"):
        Path(name).touch()
    Path("labels.csv").write_text("1.png,ann")
    assert_quoted(lambda: fl.load_faces("photos", labels="labels.csv"))
    savemat("faces.mat", {"X": fl.resize(orl.images[:20], (50, 32)).mT.reshape(20, -1)})
    assert_quoted(lambda: fl.load_faces("faces.mat"))
    assert_quoted(lambda: fl.load_faces("faces.mat", per_person=10))


@pytest.mark.parametrize("call", CALLS)
def test_fitting_messages(call, orl):
    assert_quoted(lambda: call(orl.images[:20], np.repeat([1, 2], 10)))


@pytest.mark.parametrize("line, person", [(0, "ann"), (1, "ann"), (2, "Jane_Doe")])
@pytest.mark.parametrize("wrapper", ["", "my_photos"])
def test_the_patterns_read_their_examples(line, person, wrapper, tmp_path):
    pattern, name = re.findall(r'pattern="(.+)"\)  # (.+)', PAGE.read_text("utf-8"))[line]
    (path := tmp_path / wrapper / name).parent.mkdir(parents=True, exist_ok=True)
    Image.new("L", (6, 7)).save(path)
    assert fl.load_faces(tmp_path, pattern=pattern).labels.tolist() == [person]
