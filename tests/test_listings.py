"""The library and the book agree: cited equations exist, and listed code is the code that runs."""

import ast
import inspect
import json
import re
import sys
from pathlib import Path

import pytest
from sklearn.pipeline import make_pipeline

import facelib as fl

ROOT = Path(__file__).parent.parent
CHAPTERS = sorted((ROOT / "book").glob("[0-9]*.ipynb"))
ALGEBRA = ("facelib.linalg", "facelib.core", "facelib.methods")


def cells(chapter, kind):
    notebook = json.loads(chapter.read_text(encoding="utf-8"))
    return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == kind]


def listed(chapter):
    """What a chapter hands to ``display.source``, looked up through the chapter's own imports."""
    names, found = {}, []
    for node in ast.walk(ast.parse("\n".join(cells(chapter, "code")))):
        if isinstance(node, ast.Import | ast.ImportFrom) and "facelib" in ast.unparse(node):
            exec(ast.unparse(node), names)
        elif isinstance(node, ast.Call) and ast.unparse(node.func) == "display.source":
            found += map(ast.unparse, node.args)
    return [eval(name, names) for name in found]


@pytest.fixture(scope="module")
def run_on_orl(orl, orl32):
    """The code of every function that runs when the methods are fitted to ORL's 8-bit images."""
    projections = [fl.KLTransform(), fl.KLTransform(matrix="between"), fl.KernelEigenfaces()]
    projections += [fl.Fisherfaces(), fl.DirectLDA(), fl.TwoDLDA(), fl.TwoDLPPLDA()]
    projections += [fl.LPP(graph="knn"), fl.OrthogonalLPP(), fl.KernelLPP(), fl.LPP()]
    projections += [fl.GraphEmbedding(penalty=lambda X, y: y[:, None] != y)]
    projections += [fl.WSPCA(2, tol=0.1, tradeoff=tradeoff) for tradeoff in (0.25, "printed")]
    projections += [fl.SPCA(2, tol=0.1), fl.SPCA(2, l1=1e3, ridge=1e5, tol=0.1)]
    models = [make_pipeline(step, fl.NearestNeighbor(3)) for step in projections]
    models += [make_pipeline(fl.TwoDPCA(), fl.NearestNeighbor(metric="columns"))]
    models += [fl.NearestNeighbor(), fl.NearestMean(), fl.NearestSubspace()]
    seen, (X, y), before = set(), (orl.images[:30], orl.labels[:30]), sys.getprofile()
    sys.setprofile(lambda frame, event, argument: seen.add(frame.f_code))
    try:
        for model in models:
            model.fit(X, y).predict(X[:2])
        fl.Eigenfaces().fit(X).distance_from_face_space(X[:2])
        fl.KLTransform().fit(orl32.images[:, ::4, ::4])  # more images than pixels
        fl.span_coordinates(X)
    finally:
        sys.setprofile(before)
    return seen


def test_every_equation_that_code_cites_is_in_the_book():
    prose = "\n".join(cell for chapter in CHAPTERS for cell in cells(chapter, "markdown"))
    labels = set(re.findall(r"(?:\$\$ *\(|:label: *)(eq-[\w-]+)", prose))
    code = "\n".join(file.read_text(encoding="utf-8") for file in ROOT.glob("facelib/**/*.py"))
    code += "\n".join(cell for chapter in CHAPTERS for cell in cells(chapter, "code"))
    cited = set(re.findall(r"\beq-[\w-]+", code))
    assert len(cited) > 40
    assert cited - labels == set()


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.stem)
def test_every_function_that_a_chapter_lists_runs_on_orl(chapter, run_on_orl):
    algebra = [item for item in listed(chapter) if item.__module__.startswith(ALGEBRA)]
    functions = [item._fit if inspect.isclass(item) else item for item in algebra]
    idle = [f.__qualname__ for f in functions if inspect.unwrap(f).__code__ not in run_on_orl]
    assert idle == []
