import re

import numpy as np
import pytest

import facelib as fl
from facelib.data.accounts import FOLDER
from facelib.data.subsets import look_like_subsets


@pytest.mark.parametrize("sizes", [(2, 1), (5, 5), (6, 2, 2), (2, 2, 2, 2, 2), (1,) * 10])
@pytest.mark.parametrize("form", ["{}.png", "picha ({}).png", "202100{:02}.png"])
def test_numbered_subsets_are_refused_whatever_they_are_called(orl, save, folder, sizes, form):
    shots = np.repeat(["mafunzo", "majaribio", *"abcdefgh"][: len(sizes)], sizes)
    images = orl.images.reshape(40, 10, 112, 92)[:8, : len(shots)]
    for subset in set(shots):
        for number, image in enumerate(np.concatenate(images[:, shots == subset]), 1):
            save(f"{subset}/{form.format(number)}", image)
    with pytest.raises(ValueError, match=r".png: its folder's pictures match.*labels="):
        fl.load_faces(folder)
    assert len(fl.load_faces(folder, pattern=FOLDER).people) == len(sizes)


@pytest.mark.parametrize("n_people", [2, 3, 5, 10])
def test_people_are_not_taken_for_subsets(orl, n_people):
    families = (orl[first : first + 10 * n_people] for first in range(0, 300, 10))
    assert not any(map(look_like_subsets, families))


def test_unrelated_pictures_are_not_taken_for_subsets():
    noise = np.random.default_rng(0).integers(0, 256, (200, 16, 16))
    assert not look_like_subsets(fl.Faces(noise, np.arange(200) % 2))


@pytest.mark.parametrize("form", ["{0}_{1}.png", "{0}/{0}_{1}.png", "{0}/IMG_12{1:02}.png"])
def test_files_named_by_person_or_by_camera_are_trusted(orl, save, folder, form):
    for number, image in enumerate(orl.images[:40]):
        save(form.format(("ann", "bob")[number % 2], number), image)
    assert fl.load_faces(folder).people.tolist() == ["ann", "bob"]


@pytest.mark.parametrize("seed", range(5))
def test_people_photographed_before_one_wall_are_not_subsets(orl, seed):
    scenes = np.full((30, 300, 400), 120, np.uint8)
    corners = np.random.default_rng(seed).integers(20, 150, (30, 2))
    for scene, face, (top, left) in zip(scenes, orl.images[30 * seed :], corners, strict=False):
        scene[top : top + 112, left : left + 92] = face
    assert not look_like_subsets(fl.Faces(scenes, np.arange(30) // 10))


@pytest.mark.parametrize("seed", range(5))
def test_people_photographed_in_the_same_few_places_are_not_subsets(orl, seed):
    rng = np.random.default_rng(seed)
    places = fl.resize(rng.integers(0, 256, (5, 12, 16), np.uint8), (400, 500))
    views = enumerate(rng.integers(0, 100, (30, 2)))  # the camera is held by hand
    scenes = np.array([places[n % 5, y : y + 300, x : x + 400] for n, (y, x) in views])
    for scene, face in zip(scenes, orl.images[30 * seed :], strict=False):
        top, left = rng.integers(20, 150, 2)
        scene[top : top + 112, left : left + 92] = face
    assert not look_like_subsets(fl.Faces(scenes, np.arange(30) // 5))


@pytest.mark.filterwarnings("ignore:Copies")
@pytest.mark.parametrize("copy", ["Anna2", "Anna Kopie", "Neuer Ordner"])
@pytest.mark.parametrize("form", ["{}/IMG_123{}.png", "{}_{}.png"])
def test_a_copied_person_is_refused_whatever_the_copy_is_called(orl, save, folder, copy, form):
    for number in range(3):
        save(form.format("Anna", number), orl.images[number])
        save(form.format("Bo", number), orl.images[10 + number])
    for number in range(2):
        save(form.format(copy, number), orl.images[number], "JPEG", quality=90)
    with pytest.raises(ValueError, match=f"'{copy}' and 'Anna' may be one") as refusal:
        fl.load_faces(folder)
    option = dict([re.search("Pass (exclude|pattern)='(.+?)' ", str(refusal.value)).groups()])
    assert fl.drop_duplicates(fl.load_faces(folder, **option)).people.tolist() == ["Anna", "Bo"]


@pytest.mark.parametrize("copy", ["Copia de Anna", "Anna_alt", "Anna的副本"])
def test_a_copied_folder_is_found_where_names_overlap_by_chance(save, folder, copy):
    for number in range(80):
        save(f"Some One{number // 2}/{number}.png")
    for number in range(2):
        save(f"{copy}/{number}.png", save(f"Anna/{number}.png"))
    with pytest.raises(ValueError, match=f"one person or two. Pass exclude='{copy}'"):
        fl.load_faces(folder)


def test_a_few_pictures_filed_under_two_people_are_only_named(orl, save, folder):
    for number in range(3):
        save(f"ann/{number}.png", orl.images[number])
        save(f"bob/{number}.png", orl.images[number if number else 10])
    with pytest.warns(UserWarning, match="ann.1.png = .*bob.1.png"):
        assert len(fl.load_faces(folder)) == 6
