import random
import re
from itertools import product
from pathlib import PurePosixPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from facelib.data.labelling import match_pattern
from facelib.data.naming import guess_people
from facelib.data.sources import File


def files(names):
    return [File(PurePosixPath(name), name, 0, None) for name in names]


@pytest.mark.parametrize(
    "layout",
    [
        {"ann/1.png": "ann", "bob/1.png": "bob"},
        {"a/b/ann/x_1.png": "ann", "a/b/bob/x_2.png": "bob"},
        {"ann/1.png": "ann", "ann/IMG_0002.JPG": "ann"},
        {"wrapper/ann_1.png": "ann", "wrapper/bob_1.png": "bob"},
        {"subject01.happy": "subject01", "subject01.gif": "subject01"},
        {"subject01.happy.gif": "subject01", "subject02.sad.GIF": "subject02"},
        {"ann.happy.jpg": "ann", "ann.sad.jpg": "ann", "bob.happy.jpg": "bob"},
        {"alice_03.jpg": "alice", "alice-4.JPEG": "alice", "alice 5": "alice", "bo.6.png": "bo"},
        {"Mary_Ann_03.jpg": "Mary_Ann", "Mary_Jo_03.jpg": "Mary_Jo", "j.li_01.jpg": "j.li"},
        {"s1_1.pgm": "s1", "s10_1.pgm": "s10", "2_1.pgm": "2", "M-001-01.bmp": "M-001"},
        {"ann1.jpg": "ann", "ann2.jpg": "ann", "bob1.jpg": "bob"},
        {"ann.jpg": "ann", "ann (2).jpg": "ann", "ann_3 - Copy.jpg": "ann", "Bo Li.jpg": "Bo Li"},
        {"Mary_Ann (1).jpg": "Mary_Ann", "s2 (1).jpg": "s2", "s2 (2).jpg": "s2"},
        {"ann_2024-05-01.jpg": "ann", "ann_20240502_101500.jpg": "ann"},
        {"张伟_1.jpg": "张伟", "Zoë_1.jpg": "Zoë", "अनिल_1.jpg": "अनिल"},
        {"ann1.jpg": "ann", "ann1 (1).jpg": "ann", "bob1.jpg": "bob"},
        {"ann_1.wrong": "ann"},
        {"ann/1.wrong": "ann", "ann/2.wrong": "ann"},
        {f"{n}/{letter}.jpg": n for n in ("ann", "bob") for letter in "abC"},
        {f"s2 {n}.jpg": "s2" for n in ("(1)", "(2)", "(1) 2", "(1) - 副本", "(2) - 복사본")},
        {f"{n}_1715000500.{k}667.jpg": n for n in ("ann", "Bo_Li") for k in (0, 5)},
        {f"User.{n}.{k}.jpg": f"User.{n}" for n in (1512345678, 1512345679) for k in (1, 2)},
        {f"{n}_0001.jpg": n for n in ("Win_Aung", "Bo_Li")},
        {f"{n}/1.jpg": n for n in ("Omar", "Omar_al-Bashir", "Bo_Li", "Ann_Wu")},
        {f"{n}_01.jpg": n for n in ("Mary_Ann", "John_Smith", "John_Doe", "Jane_Smith", "Mary")},
        {f"{n}-01.bmp": n for n in ("M-001", "M-002", "W-001", "W-002")},
        {f"person_{n}_1.jpg": f"person_{n}" for n in range(12)},
        {f"{n}.{c}.jpg": n for n in ("ann", "bob") for c in ("froh", "ernst")},
        {f"{n}/{c}_1.jpg": n for n in ("ann", "bob", "Happy") for c in ("happy", "sad")},
        {"person (1)/1.jpg": "person (1)", "person (2)/1.jpg": "person (2)"},
        {"ann_01-05-2024.jpg": "ann", "ann_2.6.2024 b.jpg": "ann", "bo_2024_05_01.jpg": "bo"},
        {"ann_20240502_101500_1.jpg": "ann", "ann_20240503_091500_HDR.jpg": "ann"},
        {f"ann_{n}.jpg": "ann" for n in ("1", "2", "1 2", "1 - 副本", "2 Kopie 2", "2のコピー")},
        {"ann1.jpg": "ann", "ann1 2.jpg": "ann", "bob1.jpg": "bob", "bob1 - copie (2).jpg": "bob"},
        {"Bo_Li.jpg": "Bo_Li", "Anne-Marie1.jpg": "Anne-Marie", "राम1.jpg": "राम"},
        {"bo_li.jpg": "bo_li", "O’Neil2.jpg": "O’Neil", "สมศักดิ์1.jpg": "สมศักดิ์"},
        {f"{n}/1.jpg": n for n in ("Val", "Ann")},
        {f"{n}/1.jpg": n for n in ("maria", "ana_maria", "Jo", "JoAnn")},
        {f"{n}_{k}.jpg": n for n in ("Kim_Min-su", "Kim_Min-ji") for k in (1, 2)},
        {f"{n}_{k}.jpg": n for n in ("山田太郎", "山田花子", "张伟", "张芳") for k in (1, 2)},
        {f"{n}{k}.jpg": n for n in ("john.smith", "M.Ali") for k in (1, 2)},
        {f"{n}.jpg": n for n in ("Dr. Rao", "Ann B. Lee", "Bo Li Jr.")},
        {f"{n}/1.jpg": n for n in ("Lerner", "Ann")},
        {
            f"{n}_{k}.jpg": n
            for n in ("Ana", "Ana Maria", "Ana-Rita", "João", "Rui")
            for k in (1, 2)
        },
        {f"{n}/{n}.jpg": n for n in ("Maria", "Ana Maria", "Ujang")},
        {f"{n}/{word}.jpg": n for n in "ab" for word in ("Strand", "Fest_1", "Fest_2", "IMG_0412")},
        {f"{n}/{n}.jpg": n for n in ("Ann", "Ann Marie", "Mario Testa")},
        {f"{n}/1.jpg": n for n in ("Ann Johnson", "Bob Johnson")},
        {f"{n}/1.jpg": n for n in ("张三", "张三丰", "李四")},
        {f"s{n:02}_{k:02}.jpg": f"s{n:02}" for n in (1, 2, 3) for k in (1, 2)},
        {f"{n:02}/s{k}.bmp": f"{n:02}" for n in (1, 2) for k in (1, 2)},
        {f"{n}_{k}.png": f"{n}" for n in (1, 2, 3) for k in (1, 2, 3)},
        {f"{n}_1.png": f"{n}" for n in range(20)} | {"3_2.png": "3", "4_2.png": "4"},
        {f"person{n:02}_{k:02}.png": f"person{n:02}" for n in (1, 2) for k in (1, 2)},
        {f"User.{n}.{k}.jpg": f"User.{n}" for n in (1, 2) for k in (1, 2)},
        {f"{n}/{n}_{pose}_1.pgm": n for n in ("kk49", "an2i") for pose in ("up", "down")},
        {f"n{n}/000{k}_01.jpg": f"n{n}" for n in range(12) for k in range(n + 2)},
        {f"{n}.jpg": n for n in ("Ann Lee", "Bob Lee", "Cy Wu", "Di Wu")},
        {f"{n}/1.jpg": n for n in ("Christina", "Kristina")},
        {
            f"{n}/{app}170000000000{k}.jpg": n
            for n in "ab"
            for app in ("微信图片_", "mmexport")
            for k in (1, 2)
        },
        {f"s{n}/{pose}.jpg": f"s{n}" for n in range(10) for pose in ("vorn", "links")},
        {f"{n}/{camera}_{k}.jpg": n for n in "ab" for camera in ("IMG", "DSC") for k in (1, 2)},
    ],
)
def test_layouts(layout):
    assert guess_people(files(layout)) == list(layout.values())


@pytest.mark.parametrize(
    "names, cause",
    [
        (["1.jpg", "2.jpg"], "1.jpg: its name does not say"),
        (["ann_1.jpg", "IMG_0001.jpg"], "IMG_0001.jpg: its name does not say"),
        (["20240501_101500.jpg", "20240502_101500.jpg"], "its name does not say"),
        (["ann_happy.jpg", "ann_sad.jpg"], "ann_happy.jpg: .* a full name"),
        (["john.smith.jpg", "john.doe.jpg"], "its name does not say"),
        (["ann_1.jpg", "P1010001.JPG"], "P1010001.JPG: its name does not say"),
        (["ann_1.jpg", "WIN_20240501_10_15_00_Pro.jpg"], "Pro.jpg: its name does not say"),
        ([f"1650000000.4821937_{n}_0.jpg" for n in range(4)], "its name does not say"),
        (["ann_1.jpg", "GOPR0001.JPG"], "GOPR0001.JPG: its name does not say"),
        (["download.jpg", "images (1).jpg", "Untitled.png"], "its name does not say"),
        ([f"({n}).gif" for n in range(1, 13)], "its name does not say"),
        ([f"{n}.bmp" for n in range(1, 166)], "its name does not say.*per_person="),
        ([f"orl{n:03}.bmp" for n in range(1, 401)], "people or photographs.*per_person="),
        ([f"Yale/{n}.bmp" for n in range(1, 166)], "people or photographs.*per_person="),
        ([f"Gesicht_{n}.png" for n in range(40)], "people or photographs.*per_person="),
        ([f"人脸 ({n}).jpg" for n in range(40)], "people or photographs.*per_person="),
        ([f"1 ({n}).jpg" for n in range(40)], "people or photographs.*per_person="),
        (["学習用/1.jpg", "テスト用/1.jpg"], "named like a subset"),
        (["TrainDatabase/1.jpg", "TestDatabase/1.jpg"], "named like a subset.*labels="),
        (["Lernbilder/1.jpg", "Prüfbilder/1.jpg"], "named like a subset"),
        (["apprentissage/1.jpg", "base_test/1.jpg"], "named like a subset"),
        (["训练集/1.jpg", "测试集/1.jpg"], "named like a subset"),
        (["latih/1.jpg", "uji/1.jpg"], "named like a subset"),
        (["обучение/1.jpg", "проверка/1.jpg"], "named like a subset"),
        (["ann_1.jpg", "Salinan ann_1.jpg", "bo_1.jpg"], "exclude='Salinan ann.' if it is a copy"),
        (["2023/1.jpg", "2024/1.jpg"], "a day or a pose"),
        (["s01.jpg", "s02.jpg"], "could count people or photographs"),
        (["ann/1.jpg", "bob/1.jpg", "group.jpg"], "group.jpg: it lies beside the folders"),
        (["ann/1.jpg", "ann/old/2.jpg", "bob/1.jpg"], "2.jpg: it lies in a folder within"),
        (["train/ann/1.jpg", "test/ann/1.jpg"], "it lies in a folder within"),
        (["train/ann_1.jpg", "test/ann_2.jpg"], "'test' is named like a subset"),
        (["Ann_1.jpg", "ann_2.jpg"], "'ann' and 'Ann' may be one person or two"),
        (["Bo Li_1.jpg", "Bo_Li_2.jpg"], "'Bo_Li' and 'Bo Li' may be one person or two"),
        (["ann/1.jpg", "ann - Copy/1.jpg"], "'ann - Copy' and 'ann' may be one person or two"),
        (["ann (2)/1.jpg", "ann/1.jpg"], "and 'ann' may be one person or two"),
        (["john.smith.jpg", "jane.smith.jpg", "john.doe.jpg"], "its name does not say"),
        (["ann_1.jpg", "ann_glasses_1.jpg", "bob_1.jpg"], "ann_glasses_1.jpg: .* or two"),
        (["ann_happy_1.jpg", "ann_sad_1.jpg", "bob_happy_1.jpg"], "may be a full name"),
        (["day 1/ann_1.jpg", "day 2/ann_1.jpg"], "day 1/ann_1.jpg: .* a day or a pose"),
        (["2024-05-01/ann.jpg", "2024-05-02/ann.jpg"], "a day or a pose"),
        (["happy/ann_1.jpg", "sad/ann_1.jpg"], "a day or a pose"),
    ],
)
def test_doubt_is_an_error(names, cause):
    with pytest.raises(ValueError, match=f"Cannot tell who is in .*{cause}"):
        guess_people(files(names))


def follow_advice(names, which):
    """The people that the refusal's first or second pattern gives."""
    with pytest.raises(ValueError, match="Cannot tell who is in") as refusal:
        guess_people(files(names))
    pattern = re.findall("pattern='(.+?)'", str(refusal.value))[which]
    return match_pattern(files(names), pattern)["person"]


@pytest.mark.parametrize(
    "folders",
    [
        ("Training images", "Testing images"),
        ("训练集", "测试集"),
        ("2023", "2024"),
        ("oppiminen", "koe", "varmistus", "muut"),
    ],
)
@pytest.mark.parametrize("people", [("ann", "bob"), ("张三", "李四", "王五"), ("1", "2")])
@pytest.mark.parametrize("numbers_restart", [False, True])
def test_folders_and_names_that_disagree(folders, people, numbers_restart):
    shots = list(product(enumerate(folders), people))
    names = [f"{folder}/{who}_{1 if numbers_restart else n}.jpg" for (n, folder), who in shots]
    assert follow_advice(names, 0) == [who for _, who in shots]
    assert follow_advice(names, 1) == [folder for (_, folder), _ in shots]


@pytest.mark.parametrize("form", ["{}_{}.jpg", "{:03}-{}.png", "Bild{}_{}.jpg"])
@pytest.mark.parametrize("names", ["123", ("Ayşe", "Mary_Ann", "Mary_Jo")])
def test_a_running_number_before_the_person(form, names):
    people = sorted([*names] * 4)
    assert follow_advice([form.format(*shot) for shot in enumerate(people, 1)], 0) == people


@pytest.mark.parametrize("form", ["{2}_{1}_crop.jpg", "{0}/{1}_{2}.jpg", "{0}/{2} ({1}).jpg"])
def test_the_first_advice_finds_the_name_wherever_it_stands(form):
    shots = list(product(("foo", "bar"), (1, 2), ("ann", "Bo Li")))
    assert follow_advice([form.format(*shot) for shot in shots], 0) == [s[2] for s in shots]


@pytest.mark.parametrize(
    "form, words",
    [
        ("{number}.{person}.jpg", "ab"),
        ("{word}_{person}_{number}.jpg", ("train", "test")),
        ("{word}_{person}_{number}.jpg", ("2023", "2024")),
        ("{word}_{person}.jpg", ("vorn", "links")),
        ("{person}{word}.jpg", ("Vorn", "Links")),
        ("{person} {word}/{number}.jpg", ("2023", "2024")),
        ("{word}/{person}_{number}.jpg", ("Ostern", "Sommer")),
        ("{word}/{person}_{word}_{number}.jpg", ("Ostern", "Sommer") * 2),
    ],
)
def test_one_of_the_patterns_offered_finds_the_people(form, words):
    people = ["Lena", "Omar", "Ravi"]
    shots = list(product(people, enumerate(words, 1)))
    names = files(form.format(person=who, word=word, number=n) for who, (n, word) in shots)
    with pytest.raises(ValueError, match="Cannot tell who is in .*labels=") as refusal:
        guess_people(names)
    offered = re.findall(r"pattern='(\S+(?: \S+)*?)' \(for Lena, Omar, Ravi\)", str(refusal.value))
    pattern = offered[0].rpartition("pattern='")[2]
    assert match_pattern(names, pattern)["person"] == [who for who, _ in shots]


@pytest.mark.parametrize(
    "names",
    [
        ["ann_1.jpg", "ann_2.jpg", "annStrand1.jpg", "bob_1.jpg", "bob_2.jpg"],
        ["ann_1.jpg", "ann_2.jpg", "strand_ann_1.jpg", "bob_1.jpg", "bob_2.jpg"],
        [
            f"{who}{pose}{k}.jpg"
            for who in ("张三", "李四")
            for pose in ("正面", "侧面")
            for k in "12"
        ],
        [f"{subset}_{k}.jpg" for subset in ("train", "test") for k in "12"],
        [f"{n}_{who}.jpg" for n, who in enumerate("111223456", 1)],
    ],
)
def test_other_words_in_a_flat_folder_make_no_new_people(names):
    with pytest.raises(ValueError, match="Cannot tell who is in"):
        guess_people(files(names))


@pytest.mark.parametrize(
    "names",
    [
        ["ann_1.jpg", "ann_beach_01.jpg", "bob_1.jpg"],
        ["Ann_1.jpg", "Ann_Strand_01.jpg", "Bob_1.jpg"],
        ["张三_1.jpg", "张三_海边_01.jpg", "李四_1.jpg"],
        ["ann_2.jpg", "ann_1 2.jpg", "bob_1.jpg"],
        ["ann_playa.jpg", "ann_casa.jpg", "bob_coche.jpg"],
        ["Ann_Playa_1.jpg", "Ann_Casa_2.jpg", "Bob_Coche_3.jpg", "Bob_Boda_4.jpg"],
    ],
)
def test_a_word_after_the_name_makes_no_new_person(names):
    assert follow_advice(names, 0) == [name.split("_")[0] for name in names]


@pytest.mark.parametrize(
    "person, copy",
    [
        ("张三", "张三 - 副本"),
        ("张三", "张三的副本"),
        ("张三", "张三（副本）"),
        ("Anna", "Anna - Kopie"),
        ("Anna", "Copia de Anna"),
        ("Иван", "Иван — копия"),
        ("ann", "ann 2"),
        ("ann", "ann_alt"),
    ],
)
def test_a_copied_folder_is_no_new_person(person, copy):
    with pytest.raises(ValueError, match=f"{copy}/1.jpg: .* one person or two.*exclude='{copy}'"):
        guess_people(files(f"{folder}/1.jpg" for folder in (person, copy, "Bo Li")))


@pytest.mark.parametrize("layout", ["{0}/{0}_{1:04}.jpg", "{0}_{1:04}.jpg"])
def test_lfw_has_lone_images_and_names_that_begin_with_others(layout):
    people = ["Prince", "Prince_Charles", "Robert_Downey", "Robert_Downey_Jr", "Cher", "Bo_Li"]
    people += ["Al_Gore", "Ann_Lee", "Ann_Wu", "Tom_Daley", "Kim_Jong-Il", "Ida_Berg"]
    shots = [(person, 1) for person in people] + [("Cher", 2)]
    assert guess_people(files(layout.format(*shot) for shot in shots)) == [*people, "Cher"]


@pytest.mark.parametrize("form", ["{}_{}_01.jpg", "{}-{}-1.png", "{} {} (1).jpg", "{1}_{0}_01.jpg"])
@pytest.mark.parametrize("people", [("alice", "bob"), ("Mary_Ann", "Bo", "s3")])
@pytest.mark.parametrize(
    "conditions", [("happy", "sad"), ("froh", "ernst"), ("1", "2"), ("up_a", "down_b")]
)
def test_words_that_recur_under_several_people_are_not_part_of_a_name(form, people, conditions):
    names = [form.format(person, condition) for person in people for condition in conditions]
    with pytest.raises(ValueError, match=r"Cannot tell who is in .*\.(jpg|png): .* Pass pattern="):
        guess_people(files(names))


@pytest.mark.parametrize("n_people", [150, 5000])
def test_a_long_list_may_share_first_names_and_surnames(n_people):
    rng = random.Random(0)
    words = ["".join(letters).title() for letters in product("bcdkmprt", "aeiou", repeat=2)]
    weights = [1 / (rank + 10) for rank in range(len(words))]  # a few names are common
    people = {"_".join(rng.choices(words, weights, k=2)) for _ in range(n_people)}
    people = sorted(people | {"John_Smith", "John_Doe", "Jane_Smith", "Jane_Doe"})
    assert guess_people(files(f"{person}_0001.jpg" for person in people)) == people


NAMES = st.from_regex(r"[a-cé]{1,4}(_[d-f]{1,3})?[0-9]?", fullmatch=True)


@given(st.lists(NAMES, min_size=2, unique_by=lambda name: name.split("_")[0]))
def test_flat_and_nested_layouts_agree(people):
    shots = [(person, number) for person in sorted(people) for number in (1, 10)]
    expected = [person for person, _ in shots]
    assert guess_people(files(f"{person}_{n}.jpg" for person, n in shots)) == expected
    assert guess_people(files(f"{person}/{n}.jpg" for person, n in shots)) == expected


@pytest.mark.parametrize(
    "pattern, cause",
    [
        ("(", "not a regular"),
        ("(a)", "group named person"),
        ("(?P<person>z)", "a.png: it does not"),
    ],
)
def test_a_bad_pattern_is_explained(pattern, cause):
    with pytest.raises(ValueError, match=cause):
        match_pattern(files(["a.png"]), pattern)


@pytest.mark.parametrize("layout", ["{}/1.jpg", "{}_1.jpg"])
@pytest.mark.parametrize("extra", ["Ann_Smith_wedding", "Ann_Smith_old"])
@pytest.mark.parametrize("n_others", [2, 60])
def test_a_word_after_a_full_name_makes_no_new_person(layout, extra, n_others):
    others = [f"A{a}{b}_Z{b}{a}" for a, b in product("abcdefgh", repeat=2)][:n_others]
    with pytest.raises(ValueError, match=f"'{extra}' and 'Ann_Smith' may be one person or two"):
        guess_people(files(layout.format(who) for who in [*others, "Ann_Smith", extra] * 2))


@pytest.mark.parametrize("people", [("1", "2", "21"), ("f01", "f02", "m01")])
def test_the_first_number_is_offered_as_the_person(people):
    names = files(f"{who}{shot}.jpg" for who in people for shot in ("a1", "b1"))
    with pytest.raises(ValueError, match=rf"pattern='\S+' \(for {', '.join(people)}\)"):
        guess_people(names)


def test_subsets_are_not_the_first_advice():
    names = ["train/ann_1.jpg", "train/bob_1.jpg", "test/ann_1_a.jpg", "test/bob_1_a.jpg"]
    assert follow_advice(names, 0) == ["ann", "bob"] * 2
