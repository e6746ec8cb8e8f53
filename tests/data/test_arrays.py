import h5py
import numpy as np
import pytest
from scipy.io import savemat

import facelib as fl
from facelib.data import limits

IMAGES = np.random.default_rng(0).integers(0, 256, (3, 4, 4), dtype=np.uint8)
FEA = np.array([image.flatten(order="F") for image in IMAGES])
GND = np.array([[2.0], [2.0], [1.0]])


@pytest.mark.parametrize("name", ["a.mat", "a.MAT", "a"])
@pytest.mark.parametrize("fea, gnd", [(FEA, GND), (FEA.astype(float), GND.T)])
def test_rows_are_column_major_images(tmp_path, name, fea, gnd):
    savemat(tmp_path / name, {"fea": fea, "gnd": gnd}, appendmat=False, do_compression=True)
    faces = fl.load_faces(tmp_path / name)
    np.testing.assert_array_equal(faces.images, IMAGES, strict=True)
    assert faces.labels.tolist() == [2, 2, 1]
    assert fl.load_faces(tmp_path / name, (2, 3)).images.shape == (3, 2, 3)


def test_fractional_pixels_are_kept(tmp_path):
    savemat(tmp_path / "a.mat", {"fea": FEA / 255, "gnd": GND})
    np.testing.assert_array_equal(fl.load_faces(tmp_path / "a.mat").images, IMAGES / 255)


PEOPLE = np.repeat([1, 2, 3], 4)


@pytest.fixture
def tall(orl):
    """Twelve faces of 50x32, which has as many pixels as 40x40."""
    return fl.resize(orl.images[:12], (50, 32))


@pytest.fixture
def load(tmp_path):
    def write_and_load(variables, suffix=".mat", **options):
        path = tmp_path / f"a{suffix}"
        savemat(path, variables) if suffix == ".mat" else np.savez(path, **variables)
        return fl.load_faces(path, **options)

    return write_and_load


def rows(images, order="F"):
    return np.array([image.flatten(order) for image in images])


def cells(items):
    return np.fromiter(items, dtype=object)


LAYOUTS = {
    "height and width": lambda A: {"X": rows(A), "y": PEOPLE, "width": 32, "height": 50},
    "sides in German": lambda A: {"x": rows(A), "label": PEOPLE, "breite": 32, "zeilen": 50},
    "one size": lambda A: {"X": rows(A).T, "y": PEOPLE, "taille": [50, 32]},
    "saved from NumPy": lambda A: {"X": rows(A, "C"), "y": PEOPLE, "w": 32, "h": 50},
    "stack last": lambda A: {"bilder": A.transpose(1, 2, 0), "wer": PEOPLE},
    "stack first": lambda A: {"a": A.astype(float), "b": PEOPLE, "serial": np.arange(12)},
    "channel": lambda A: {"a": A.transpose(1, 2, 0)[:, :, None], "b": PEOPLE},
    "colour": lambda A: {"a": np.stack([A.transpose(1, 2, 0)] * 3, axis=2), "b": PEOPLE},
    "cells": lambda A: {"a": cells(A), "b": PEOPLE},
    "struct": lambda A: {"db": {"a": A, "b": PEOPLE}},
    "one-hot too": lambda A: {"a": rows(A), "b": PEOPLE, "c": np.eye(4)[PEOPLE], "s": [50, 32]},
    "rows too": lambda A: {"data": rows(A), "images": A, "target": PEOPLE},
}


@pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)
def test_images_and_labels_are_told_by_their_shapes(load, tall, layout):
    faces = load(layout(tall))
    np.testing.assert_array_equal(faces.images, tall, strict=True)
    assert faces.labels.tolist() == PEOPLE.tolist()


@pytest.mark.parametrize("suffix, wrap", [(".mat", cells), (".mat", np.array), (".npz", np.array)])
def test_labels_may_be_names(load, tall, suffix, wrap):
    names = ["Zoë"] * 6 + ["张伟明明"] * 6
    assert load({"a": tall, "b": wrap(names)}, suffix).labels.tolist() == names


@pytest.mark.parametrize("suffix, order", [(".mat", "F"), (".npz", "C")])
def test_a_wrong_guess_of_square_is_noticed(load, tall, suffix, order):
    variables = {"fea": rows(tall, order), "gnd": PEOPLE}
    with pytest.raises(ValueError, match=r"not square. Pass shape=\(50, 32\)"):
        load(variables, suffix)
    np.testing.assert_array_equal(load(variables, suffix, shape=(50, 32)).images, tall)


def test_four_small_faces_are_enough_to_notice(load, orl):
    small = fl.resize(orl.images[8:12], (25, 16))
    with pytest.raises(ValueError, match=r"not square. Pass shape=\(25, 16\)"):
        load({"fea": rows(small, "F"), "gnd": orl.labels[8:12]})


def test_version_7_3(tmp_path, tall):
    with h5py.File(path := tmp_path / "a.mat", "w", userblock_size=512) as file:
        for name, values in {"A": tall.transpose(1, 2, 0), "y": PEOPLE[:, None]}.items():
            file[name] = values.T.astype(float)  # MATLAB's axes are HDF5's, reversed
            file[name].attrs["MATLAB_class"] = np.bytes_("double")
    with path.open("r+b") as stream:
        stream.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")
    np.testing.assert_array_equal(fl.load_faces(path).images, tall, strict=True)


def test_options_settle_what_the_shapes_leave_open(load, tall, tmp_path):
    variables = {"a": tall, "who": PEOPLE, "pose": np.arange(12) % 4}
    with pytest.raises(ValueError, match="labels='pose' or labels='who'"):
        load(variables)
    assert load(variables, labels="who").labels.tolist() == PEOPLE.tolist()
    np.save(tmp_path / "a.npy", tall)
    faces = fl.load_faces(tmp_path / "a.npy", per_person=4, shape=(50, 32))
    assert faces.labels.tolist() == PEOPLE.tolist()


@pytest.mark.parametrize("axes", [(0, 1, 2), (1, 2, 0)])
def test_as_many_images_as_they_have_pixels_a_side(load, orl32, axes):
    faces = load({"a": orl32.images[:32].transpose(axes), "b": orl32.labels[:32]})
    np.testing.assert_array_equal(faces.images, orl32.images[:32])


def test_a_column_for_each_person_is_a_label(load, tall):
    one_hot = np.eye(4)[PEOPLE]
    assert load({"a": tall, "b": one_hot}).labels.tolist() == PEOPLE.tolist()
    with pytest.raises(ValueError, match="labels='b' or labels='split'"):
        load({"a": tall, "b": one_hot, "split": np.arange(12) % 2})


def test_serial_numbers_are_not_taken_for_people_unasked(load, tall):
    variables = {"a": tall, "idx": np.arange(12)}
    with pytest.raises(ValueError, match="idx differs for every image.*labels='idx'.*per_person="):
        load(variables)
    assert len(load(variables, labels="idx").people) == 12


def test_names_may_be_utf8_bytes(load, tall):
    names = ["Zoë"] * 6 + ["张伟"] * 6
    assert load({"a": tall, "b": np.char.encode(names, "utf-8")}, ".npz").labels.tolist() == names


def test_cais_names_win_over_other_variables(load):
    assert load({"fea": FEA, "gnd": GND, "pose": [5, 5, 6]}).labels.tolist() == [2, 2, 1]


@pytest.mark.parametrize(
    "variables, cause",
    [
        ({"X": FEA}, "per_person="),
        ({"fea": FEA[:, :12], "gnd": GND}, "not square"),
        ({"fea": FEA, "gnd": GND[:2]}, "a name or a whole number for each"),
        ({"fea": FEA, "gnd": GND / 2}, "a name or a whole number for each"),
        ({"fea": FEA * np.nan, "gnd": GND}, "finite real numbers"),
        ({"a": cells([*IMAGES[:2], np.ones((5, 4))]), "gnd": GND}, "one size"),
        ({"a": FEA, "b": GND, "c": FEA[:2], "d": GND[:2]}, "several ways"),
        ({"a": FEA, "b": GND, "c": FEA, "d": GND}, "Save one set of images"),
        ({"train": FEA, "b": GND, "test": FEA[1:], "d": GND[1:]}, "several ways"),
    ],
)
def test_other_contents_are_explained(load, variables, cause):
    with pytest.raises(ValueError, match=f"(?s)a.mat.*{cause}.*facelib.Faces"):
        load(variables)


def test_bare_pixels_get_the_lines_that_build_faces(tmp_path):
    np.save(tmp_path / "a.npy", IMAGES)
    np.savetxt(tmp_path / "a.csv", FEA, delimiter=",")
    for name, reader in [("a.npy", "numpy.load"), ("a.csv", "pandas.read_csv")]:
        with pytest.raises(ValueError, match=f"(?s){name}.*{reader}.*facelib.Faces"):
            fl.load_faces(tmp_path / name)


def test_pickled_objects_are_not_run(load):
    with pytest.raises(ValueError, match="Cannot read .*a.npz"):
        load({"a": IMAGES, "b": cells("xxy")}, ".npz")


@pytest.mark.parametrize("suffix", [".mat", ".npz"])
def test_damaged_and_oversized_files_are_refused(load, tmp_path, monkeypatch, suffix):
    load({"fea": FEA, "gnd": GND}, suffix)
    path = tmp_path / f"a{suffix}"
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(ValueError, match="Cannot read"):
        fl.load_faces(path)
    monkeypatch.setattr(limits, "MAX_STACK_BYTES", 10)
    with pytest.raises(ValueError, match="fea.* is over"):
        load({"fea": FEA, "gnd": GND}, suffix)


def test_umist_has_an_image_a_column(data_folder):
    with pytest.warns(UserWarning, match="Copies of an image"):
        faces = fl.load_faces(data_folder / "UMIST.mat")
    assert (faces.images.shape, len(faces.people)) == ((575, 32, 32), 20)


def test_cais_orl_faces_are_upright(data_folder):
    faces = fl.load_faces(data_folder / "cai" / "ORL_32x32.mat")
    assert (faces.images.shape, len(faces.people)) == ((400, 32, 32), 40)
    mean = faces.images.mean(axis=0)
    assert np.abs(mean - mean[:, ::-1]).mean() < np.abs(mean - mean[::-1]).mean() / 2
