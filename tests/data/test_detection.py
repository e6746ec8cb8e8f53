import shutil
import sys
from unittest.mock import Mock

import numpy as np
import pytest
import skimage.data
from PIL import Image

import facelib as fl
from facelib.data import finding
from facelib.data.detection import subject_of

cv2 = pytest.importorskip("cv2")


def scene(*placed, wall=None):
    """A 360x480 wall with each ``(face, row, column, width, tilt)`` centred there."""
    picture = Image.new("L", (480, 360), 90) if wall is None else wall.copy()
    for face, row, column, width, tilt in placed:
        head = Image.fromarray(face).resize((width, width * 112 // 92)).convert("LA")
        head = head.rotate(tilt, Image.Resampling.BILINEAR, expand=True)
        picture.paste(head, (column - head.width // 2, row - head.height // 2), head)
    return np.asarray(picture)


@pytest.fixture
def fresh_opencv():
    finding._opencv.cache_clear()
    finding._cascade.cache_clear()


@pytest.mark.parametrize("zoom", [1, 5])
def test_the_box_is_where_the_face_was_put(orl, zoom):
    image = fl.resize(scene((orl.images[0], 100, 300, 92, 0))[None], (360 * zoom, 480 * zoom))[0]
    (face,) = finding.find_faces(image / 255)
    np.testing.assert_allclose(np.divide(face[:2], zoom), [108, 300], atol=10)
    assert 70 < face.side / zoom < 115


def test_the_order_in_which_opencv_lists_its_windows_does_not_matter(orl, monkeypatch):
    images = [scene((face, 180, 240, 120, 0)) for face in orl.images[::100]]
    expected = [finding.find_faces(image) for image in images]
    search = finding._cascade(finding.FRONTAL).detectMultiScale
    backwards = Mock(detectMultiScale=lambda *image, **options: search(*image, **options)[::-1])
    monkeypatch.setattr(finding, "_cascade", lambda kind: backwards)
    assert [finding.find_faces(image) for image in images] == expected


def test_tight_portraits_are_found(orl):
    assert sum(len(finding.find_faces(image)) == 1 for image in orl.images[::10]) >= 39


def test_a_level_view_copies_or_turns_the_pixels_exactly():
    image = np.random.default_rng(0).integers(0, 256, (9, 12), dtype=np.uint8)
    view = finding.level_view(image, finding.Face(4, 7, 0, 0), (4, 6))
    np.testing.assert_array_equal(view, image[2:6, 4:10])
    view = finding.level_view(np.rot90(image).copy(), finding.Face(6, 4.5, 0, 90), (9, 12))
    np.testing.assert_array_equal(view, image)


@pytest.mark.parametrize("tilt", [25, -25, 40, -60, 90])
def test_a_tilted_subject_is_preferred_to_a_small_upright_bystander(orl, tilt):
    wall, errors = Image.fromarray(skimage.data.rocket()).convert("L").resize((480, 360)), []
    for face, bystander in zip(orl.images[:200:50], orl.images[200::50], strict=True):
        image = scene((face, 190, 260, 130, tilt), (bystander, 60, 110, 55, 0), wall=wall)
        subject = subject_of(image)
        assert np.hypot(subject.row - 190, subject.column - 260) < 30
        errors.append(abs(subject.tilt - tilt))
    assert np.mean(errors) < 8


@pytest.mark.parametrize("turn", [0, 15, 70, -70])
@pytest.mark.parametrize("zoom", [0.7, 0.8, 0.9, 1])
def test_a_coin_is_not_a_subject(turn, zoom):
    coins = Image.fromarray(skimage.data.coins())
    coins = coins.resize((480, 360), box=(0, 0, 384 * zoom, 303 * zoom)).rotate(turn)
    assert isinstance(subject_of(np.asarray(coins)), str)


def test_a_tilted_face_is_cropped_as_if_upright(orl, save, folder):
    for tilt in 0, 30, -45:
        for person in range(4):
            save(f"{tilt}/{person}.png", scene((orl.images[30 * person], 180, 240, 120, tilt)))
    crops = [
        [fl.crop_face(folder / f"{tilt}/{person}.png").ravel() for person in range(4)]
        for tilt in (0, 30, -45)
    ]
    for tilted in crops[1:]:
        likeness = np.corrcoef(tilted, crops[0])[:4, 4:]
        assert likeness.argmax(axis=1).tolist() == [0, 1, 2, 3]
        assert likeness.diagonal().mean() > 0.85


@pytest.mark.parametrize(
    "places, reason",
    [
        ([], "no face found"),
        ([(180, 140, 110, 0), (180, 340, 100, 0)], "more than one"),
        ([(180, 140, 110, 0), (180, 340, 110, 35)], "more than one"),
        ([(180, 90, 160, 0), (180, 260, 80, 0)], "more than one"),
        ([(60, 50, 45, 0)], "off-centre"),
        ([(150, 370, 70, 0)], "off-centre"),
        ([(310, 240, 60, 0)], "off-centre"),
    ],
)
def test_no_face_is_chosen_where_it_is_unclear_which_is_meant(orl, places, reason):
    placed = [(face, *place) for face, place in zip(orl.images[::40], places, strict=False)]
    assert reason in subject_of(scene(*placed))


@pytest.mark.parametrize(
    "row, column, width",
    [(120, 160, 70), (120, 320, 45), (50, 250, 36), (270, 400, 120)],
    ids=["on a third", "small on a third", "full length", "large in a corner"],
)
def test_a_lone_subject_is_kept(orl, row, column, width):
    for face in orl.images[:160:40]:
        assert subject_of(scene((face, row, column, width, 0))).covers(finding.Face(row, column, 0))


def test_faint_faces_are_kept_if_large_and_central(data_folder):
    for name in "subject05.rightlight", "subject08.rightlight":
        subject = subject_of(np.asarray(Image.open(data_folder / "yalefaces" / name)))
        assert subject.side > 120


def test_a_face_that_the_quick_search_steps_over_is_found(orl, monkeypatch):
    monkeypatch.setattr(finding, "SEARCHES", {})
    assert subject_of(scene((orl.images[0], 180, 240, 120, 0))).covers(finding.Face(180, 240, 0))


HIDINGS = {
    "mask": lambda face: np.vstack([face[:60], np.full_like(face[60:], 220)]),
    "hand": lambda face: np.hstack([face[:, :46], np.full_like(face[:, 46:], 170)]),
    "dark": lambda face: face // 16,
    "upside down": np.flipud,
    "back of the head": lambda face: np.full_like(face, 30),
}


def takes_the_bystander(head, bystander, row, column):
    answer = subject_of(scene((head, 200, 260, 150, 0), (bystander, row, column, 55, 0)))
    return not isinstance(answer, str) and answer.covers(finding.Face(row, column, 0))


@pytest.mark.parametrize("hide", HIDINGS.values(), ids=HIDINGS)
@pytest.mark.parametrize("place", [(80, 115), (200, 380), (320, 150)])
def test_a_bystander_at_the_side_never_stands_in_for_a_hidden_subject(orl, hide, place):
    assert not takes_the_bystander(hide(orl.images[40]), orl.images[0], *place)


@pytest.mark.parametrize("hide", [np.flipud, lambda face: face // 7], ids=["upside down", "dim"])
def test_a_glimpse_of_the_subject_rules_out_a_central_bystander(orl, hide):
    for face in orl.images[40:200:40]:
        assert not takes_the_bystander(hide(face), orl.images[0], 60, 170)


@pytest.mark.filterwarnings("ignore:Copies")
@pytest.mark.parametrize("mirror", [1, -1])
def test_a_central_bystander_seldom_stands_in_for_a_profile(orl, data_folder, mirror):
    umist = fl.load_faces(data_folder / "UMIST.mat")
    turned = umist.images[np.unique(umist.labels, return_index=True)[1][:6] + 4].astype(np.uint8)
    assert sum(takes_the_bystander(h[:, ::mirror], orl.images[0], 60, 170) for h in turned) <= 1


def test_photographs_without_one_clear_face_are_named(orl, save, folder):
    ann, bob = orl.images[0], orl.images[40]
    sideways = Image.Exif()
    sideways[0x0112] = 6
    save("ann/1.jpg", np.rot90(scene((ann, 80, 80, 110, 0))), "JPEG", exif=sideways)
    save("ann/2.png", scene())
    save("ann/3.png", 257 * scene((orl.images[6], 200, 300, 92, 0)).astype(np.uint16))
    save("bob/1.png", scene((ann, 120, 100, 92, 0), (bob, 120, 300, 92, 0)))
    save("bob/2.png", scene((bob, 120, 300, 92, 0)))
    save("bob/old.png", scene())
    faces, missed = fl.crop_faces(folder, (40, 32), exclude="old.*")
    assert missed == {
        str(folder / "ann/2.png"): "no face found",
        str(folder / "bob/1.png"): "more than one face found",
    }
    assert faces.labels.tolist() == ["ann", "ann", "bob"]
    assert faces.images.shape == (3, 40, 32)
    likeness = np.corrcoef(faces.images.reshape(3, -1))
    assert likeness[0, 1] > likeness[0, 2]
    np.testing.assert_array_equal(fl.crop_face(faces.paths[0], (40, 32)), faces.images[0])
    with pytest.raises(ValueError, match="2.png: no face found"):
        fl.crop_face(folder / "ann/2.png")


@pytest.mark.filterwarnings("ignore:Copies")
def test_the_crops_of_a_photograph_and_its_copy_are_found_as_copies(orl, save, folder):
    for number, face in enumerate(orl.images[:8]):
        picture = Image.fromarray(scene((face, 180, 240, 150, 5 * number))).resize((1200, 900))
        save(f"ann/{number}.png", picture)
        save(f"ann/{number}.jpg", picture.resize((800, 600)), "JPEG", quality=70)
    groups = fl.find_duplicates(fl.crop_faces(folder).faces)
    np.testing.assert_array_equal(groups, np.arange(16).reshape(8, 2))


@pytest.mark.parametrize("shape", [(1, 1), (7, 6), (3, 900)])
def test_no_face_anywhere_gives_no_images(save, folder, shape):
    save("ann/1.png", np.zeros(shape, np.uint8))
    faces, missed = fl.crop_faces(folder)
    assert (faces.images.shape, len(missed)) == ((0, 64, 64), 1)


def test_opencv_is_never_given_a_path(orl, tmp_path, monkeypatch, fresh_opencv):
    """On Windows it cannot open one like this."""
    (home := tmp_path / "张伟").mkdir()
    shutil.copy(cv2.data.haarcascades + "haarcascade_frontalface_alt2.xml", home)
    empty = cv2.CascadeClassifier
    monkeypatch.setattr(cv2.data, "haarcascades", str(home))
    monkeypatch.setattr(cv2, "CascadeClassifier", lambda: empty())
    assert len(finding.find_faces(orl.images[0])) == 1


def test_a_missing_extra_is_named(monkeypatch, fresh_opencv):
    monkeypatch.setitem(sys.modules, "cv2", None)
    with pytest.raises(ImportError, match=r"\.\[detect\]"):
        finding.find_faces(np.zeros((30, 30)))
