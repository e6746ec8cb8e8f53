import tracemalloc

import numpy as np
import pytest

import facelib as fl
from facelib.data import limits
from facelib.data.duplicates import DuplicateImagesWarning
from facelib.data.loading import load_image


def test_numbers_sort_as_numbers(save, folder):
    numbers = (1, 2, 10)
    expected = [save(f"s{person}/{shot}.png") for person in numbers for shot in numbers]
    faces = fl.load_faces(str(folder))
    np.testing.assert_array_equal(faces.images, expected)
    assert faces.images.dtype == np.uint8
    assert faces.labels.tolist() == ["s1"] * 3 + ["s2"] * 3 + ["s10"] * 3
    assert faces.paths[2] == str(folder / "s1" / "10.png")


def test_an_accent_is_the_same_however_it_is_stored(save, folder):
    save("Zoe\u0308_1.png")
    save("Zo\u00eb_2.png")
    assert fl.load_faces(folder).labels.tolist() == ["Zoë", "Zoë"]


def test_litter_is_neither_image_nor_person(save, folder):
    expected = [save("ann/1.png"), save("bob/1.png")]
    for name in [
        *("README", "Readme.txt", "LICENSE", "labels.csv", ".DS_Store", "docs/notes.md"),
        *("ann/._1.png", "ann/Thumbs.db", "ann/desktop.ini", "ann/1.AAE", "ann/1.MOV"),
        *("__MACOSX/ann/._1.png", ".git/config"),
        *("PCA.mat", "photos.zip", "ann/00001.MTS", "ann/PXL_1.MP", "a.mp3", "b.mpg", "c.tar.gz"),
        *("ann/1.pts", "ann/1.eye", "ann/1.asf"),
    ]:
        save(name, b"BMW P1 is not an image")
    for thumbnail in ["ann/.ipynb_checkpoints/1.png", "ann/@eaDir/1.png", "$RECYCLE.BIN/1.png"]:
        save(thumbnail)
    (folder / "nobody").mkdir()
    faces = fl.load_faces(folder)
    np.testing.assert_array_equal(faces.images, expected)
    assert faces.labels.tolist() == ["ann", "bob"]


def test_a_collection_inside_a_hidden_folder_loads(save, folder):
    save(".cache/ann/1.png")
    assert len(fl.load_faces(folder / ".cache")) == 1


@pytest.mark.parametrize("usual", [(7, 6), (6, 8)])
def test_an_odd_size_is_named_and_a_size_mends_it(save, folder, usual):
    for name, shape in [("1", usual), ("2", usual), ("3", (8, 6))]:
        save(f"ann/{name}.png", np.full(shape, int(name), dtype=np.uint8))
    with pytest.raises(ValueError, match=r"3.png is 8x6 .* is \dx\d. Pass a size"):
        fl.load_faces(folder)
    assert fl.load_faces(folder, (5, 4)).images.shape == (3, 5, 4)


def test_resizing_while_reading_equals_resizing_afterwards(save, folder):
    images = np.array([save("ann/1.png"), save("bob/1.png")])
    np.testing.assert_array_equal(fl.load_faces(folder, (4, 9)).images, fl.resize(images, (4, 9)))


@pytest.mark.parametrize("size", [None, (3, 4)])
def test_a_probe_is_read_like_the_gallery(save, folder, size):
    save("ann/1.jpg", np.random.default_rng(0).integers(0, 256, (90, 70, 3), np.uint8), "JPEG")
    probe = load_image(folder / "ann/1.jpg", size)
    np.testing.assert_array_equal(probe[None], fl.load_faces(folder, size).images, strict=True)


def test_a_pattern_gives_labels_and_attributes(save, folder):
    for name in ["train/ann/1.png", "test/bob/1.png"]:
        save(name)
    faces = fl.load_faces(folder, pattern="(?P<subset>train|test)/(?P<person>[^/]+)/")
    assert faces.labels.tolist() == ["bob", "ann"]
    assert faces.attributes["subset"].tolist() == ["test", "train"]


def test_copies_are_reported_even_in_another_format(save, folder):
    save("ann/2.bmp", save("ann/1.png"), "BMP")
    with pytest.warns(DuplicateImagesWarning, match="1.png = .*2.bmp"):
        assert len(fl.load_faces(folder)) == 2


def test_nothing_to_load(save, folder):
    with pytest.raises(FileNotFoundError, match="typo does not exist"):
        fl.load_faces(folder / "typo")
    with pytest.raises(ValueError, match="holds no images"):
        fl.load_faces(folder)
    save("1.png")
    with pytest.raises(ValueError, match="pass the folder that holds them"):
        fl.load_faces(folder / "1.png")


@pytest.mark.parametrize("size", [None, (7, 6)])
def test_too_large_a_stack_is_refused_before_the_rest_is_read(save, folder, monkeypatch, size):
    monkeypatch.setattr(limits, "MAX_STACK_BYTES", 50)
    save("ann/1.png")
    save("ann/2.png", b"never reached")
    with pytest.raises(ValueError, match="2 images of 7x6 need .* Pass a smaller size"):
        fl.load_faces(folder, size)


def test_large_images_are_not_kept(save, folder):
    for level in range(20):
        save(f"ann/{level}.png", np.full((1000, 1000), level, dtype=np.uint8))
    fl.load_faces(folder, (8, 8))
    tracemalloc.start()
    fl.load_faces(folder, (8, 8))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 3 * 1000 * 1000


def test_the_orl_archive_gives_the_orl_images(data_folder, orl):
    faces = fl.load_faces(data_folder / "att_faces.zip")
    np.testing.assert_array_equal(faces.images, orl.images)


@pytest.mark.parametrize("layout", ["{}/IMG_1.png", "{}_01.png"])
def test_names_come_back_unchanged(save, folder, layout):
    people = ["007", "7", "1e3", "NA", "None", "=1+1", "$x$", "O'Neil", "J. Doe", "Notes", "张伟"]
    for level, person in enumerate(people):
        save(layout.format(person), np.full((7, 6), level, dtype=np.uint8), "PNG")
    for name in ("clip.AVI", "model.joblib", "faces.npz"):
        (folder / name).write_bytes(bytes(16))
    faces = fl.load_faces(folder)
    assert faces.labels.tolist() == [people[level] for level in faces.images[:, 0, 0]]
    assert len(faces) == len(people)


def test_images_are_counted_off_in_natural_order(save, folder):
    expected = [save(f"{n}.bmp") for n in range(1, 13)]
    faces = fl.load_faces(folder, per_person=4)
    np.testing.assert_array_equal(faces.images, expected)
    assert faces.labels.tolist() == [1] * 4 + [2] * 4 + [3] * 4
    with pytest.raises(ValueError, match="multiple of 5 images, and this has 12"):
        fl.load_faces(folder, per_person=5)


def test_a_count_does_not_run_across_folders(save, folder):
    for name in ["train/1", "train/2", "train/3", "train/4", "test/1", "test/2"]:
        save(f"{name}.png")
    with pytest.raises(ValueError, match="needs one folder"):
        fl.load_faces(folder, per_person=2)


@pytest.mark.parametrize("exclude", ["old", "ann/old/", "ann\\old", "*.heic", ["2.*", "3.*"]])
def test_excluded_files_are_never_read(save, folder, exclude):
    save("all/ann/1.png")
    save("all/bob/1.png")
    save("all/ann/old/2.HEIC", b"damaged")
    assert fl.load_faces(folder, exclude=exclude).labels.tolist() == ["ann", "bob"]


def test_too_many_images_are_refused_before_any_is_decoded(save, folder):
    for n in range(3):
        save(f"ann/{n}.png", b"never reached")
    with pytest.raises(ValueError, match="holds 3 images, and the limit is 2"):
        fl.load_faces(folder, max_images=2)


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"per_person": 2, "labels": "a.csv"}, "only one of"),
        ({"per_person": 0}, "whole number from 1"),
        ({"shape": (7, 6)}, "pass size="),
    ],
)
def test_options_that_do_not_fit_are_explained(folder, options, cause):
    with pytest.raises(ValueError, match=cause):
        fl.load_faces(folder, **options)
