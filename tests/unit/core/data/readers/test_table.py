"""CSV and TSV label tables."""

import csv

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from helpers.labels import BOX, list_all_entries, list_labels, write_frames
from kenlet.core.data.datasets import read_calibration_samples, read_labeled_samples, read_training_set
from kenlet.core.data.readers.table import REVIEWED_COLUMNS, is_reviewed_table, read_table
from kenlet.core.data.samples import UNKNOWN
from kenlet.core.data.spreadsheets import VerbatimCell, write_table
from kenlet.core.errors import KenletError
from kenlet.core.images import Preprocessing

SMALL = Preprocessing(16)
BOX_HEADER = "path,label,left,top,right,bottom\n"


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    """Contains images/0.png to images/5.png."""
    return write_frames(tmp_path_factory.mktemp("tables") / "images", range(6)).parent


def write_csv(directory, text, encoding="utf-8"):
    (path := directory / "labels.csv").write_bytes(text.encode(encoding))
    return path


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("path,label\nimages/0.png,grün\nimages/1.png,café\n", "utf-8"),
        ("Class;File Name\r\ngrün;images\\0.png\r\n;\r\n\r\ncafé;images\\1.png", "cp1252"),
        ("LABEL\tid\tfilename\ngrün \t1\t./images/0.png\ncafé\t2\timages/1.png\n", "utf-16"),
        ('sep=;\n"My images"\n"image_path";"category";\n"images/0.png";"grün";\n"images/1.png"; "café"\n', "utf-8-sig"),
        ("filename;grün;café\r\nimages/0.png;TRUE;FALSE\r\nimages/1.png;;1\r\n", "cp1252"),
    ],
)
def test_tables_are_read_as_spreadsheets_save_them(directory, text, encoding):
    entries = list_all_entries(write_csv(directory, text, encoding))
    assert [entry[:2] for entry in entries] == [
        (directory / "images/0.png", "grün"),
        (directory / "images/1.png", "café"),
    ]


def test_utf_8_without_a_bom_is_not_decoded_as_another_encoding(directory):
    assert {name for _, name, _ in list_labels(write_csv(directory, "path,label\n" + "images/0.png,猫\n" * 60))} == {
        "猫"
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no column of paths"),
        ("images/0.png,a\n", "no column of paths"),
        ("path,label\n", "no row below its header"),
        ("file,image,label\nimages/0.png,x,a\n", "both 'file' and 'image'"),
        ("path,class,category\nimages/0.png,x,a\n", "both 'class' and 'category' .* --label-column"),
        ("filename,cell_type\nimages/0.png,a\n", "label column"),
        ("path,label\nimages/0.png,a\n\n,b\n", "row 4: it has no path"),
        ("path,label\nimages/0.png,a,b\n", "row 2: it has more cells"),
        ('path,label\nimages/0.png,a\nimages/1.png,"b\nimages/2.png,c\n', "row 3: .* stray quote"),
        ("path,label,split\nimages/0.png,a,later\n", "row 2: the split is 'later'"),
        ("path,label,unknown\nimages/0.png,a,maybe\n", "row 2: unknown is 'maybe'"),
        ("path,label\nimages/0.png,\"['a', 'b']\"\n", "row 2: .* is a list or an object"),
        ("path,a,b\n" + "images/0.png,1.0E+00,0\n" * 3 + "images/1.png,#REF!,1\n", "row 5: a is '#REF!'"),
        ("path,label,left,top\nimages/0.png,a,1,1\n", "not right, bottom"),
        ("path,label,x,y,w,h\nimages/0.png,a,1,1,5,5\n", "seems to have boxes"),
        (BOX_HEADER + "images/0.png,a,1,NaN,5,5\n", "row 2: a box needs four numbers"),
        (BOX_HEADER + "images/0.png,a,50,10,20,20\n", "row 2: .* not a width"),
        (BOX_HEADER + 'images/0.png,a,1,1,"1,200",5\n', "row 2: .* decimals or thousands"),
    ],
)
def test_an_ambiguous_or_invalid_table_is_named(directory, text, cause):
    with pytest.raises(KenletError, match=cause):
        read_training_set(write_csv(directory, text), SMALL)


@pytest.mark.parametrize("marker", ["NA", "#N/A", "NaN", "NULL"])
def test_an_na_label_needs_the_option(directory, marker):
    path = write_csv(directory, f"path,label\nimages/0.png,EU\nimages/1.png,{marker}\n")
    with pytest.raises(KenletError, match=f"row 3: is the label '{marker}' a class or a missing value.*--na-label"):
        list_labels(path)
    assert list_labels(path, na_label="class")[1] == ("1", marker, "train")
    assert list_labels(path, na_label="missing")[1] == ("1", None, "train")


def test_na_label_missing_applies_to_every_column(directory):
    path = write_csv(directory, f"group,split,{BOX_HEADER}NA,NA,images/0.png,Na,NA,NA,NA,NA\n")
    assert list_all_entries(path, na_label="missing")[0][1:5] == ("Na", "train", None, None)


def test_label_column_selects_the_classes(directory):
    path = write_csv(directory, "filename,label,Cell Type\nimages/0.png,1,rbc\n")
    assert list_labels(path, label_column="cell_type") == [("0", "rbc", "train")]
    with pytest.raises(KenletError, match=r"--label-column color: .* has only filename, label, Cell Type"):
        list_labels(path, label_column="color")


def test_one_hot_columns_name_the_classes(directory, caplog):
    rows = ["1, 0, 0", "0, 1, 0", "0, 0, 1", "1, 1, 0", "0, 0, 0"]
    text = "filename, top, target, Unlabeled\n" + "".join(f"images/{i}.png, {row}\n" for i, row in enumerate(rows))
    labels = [(stem, name) for stem, name, _ in list_labels(write_csv(directory, text))]
    assert labels == [("0", "top"), ("1", "target"), ("2", None), ("4", None)] and "3.png" in caplog.text


@pytest.mark.parametrize("row", ["400,200,240,40,360,120", "60,40,120,20,180,60"], ids=["image size", "box size"])
def test_boxes_scale_from_an_image_size_but_not_from_their_own(directory, row):
    path = write_csv(directory, f"filename,class,width,height,xmin,ymin,xmax,ymax\nimages/0.png,a,{row}\n")
    assert list_all_entries(path)[0].box == BOX


def test_each_row_gets_its_role(directory):
    rows = ["a,,monday,", "unknown,train,,no", "A,val,,", ",,,", "cat,,,TRUE", "a,test,,"]
    text = "path,label,split,group,unknown\n" + "".join(f"images/{i}.png,{row}\n" for i, row in enumerate(rows))
    dataset = read_training_set(path := write_csv(directory, text), SMALL)
    assert dataset.classes == ["a", "unknown"]
    assert [(sample.label, sample.group) for sample in dataset.train] == [(0, "monday"), (1, None)]
    others = dataset.held_out + dataset.unlabeled + dataset.unknown
    assert [(sample.path[-5], sample.label) for sample in others] == [("2", 0), ("3", UNKNOWN), ("4", UNKNOWN)]
    samples = read_labeled_samples(path, ["cat", "unknown"], SMALL, splits=["train"])
    assert [sample.label for sample in samples] == [UNKNOWN, 1, UNKNOWN]
    assert not read_calibration_samples(write_csv(directory, "path\nimages/0.png\n"), ["a"], SMALL)[1]


def test_boxes_of_one_image_stay_on_one_side_of_the_split(directory):
    rows = ["images/0.png,a,0,0,50,60,train", "images/0.png,b,50,0,100,60,val", "images/1.png,b,0.5,0,1,1,train"]
    dataset = read_training_set(write_csv(directory, BOX_HEADER.strip() + ",split\n" + "\n".join(rows)), SMALL)
    assert [sample.box for sample in dataset.train] == [(0, 0, 50, 60), (0.5, 0, 1, 1)] and not dataset.held_out


def test_a_reviewed_table_keeps_the_users_columns_verbatim(directory, caplog):
    row = [VerbatimCell("=A1"), "images/0.png", VerbatimCell("NA"), *[None] * 7, "cat", "yes", VerbatimCell("007")]
    write_table(path := directory / "reviewed.csv", ["class", *REVIEWED_COLUMNS, "width"], [row])
    ((entry, cells),) = read_table(path)
    assert is_reviewed_table(path) and not is_reviewed_table(write_csv(directory, "path,label\n"))
    assert (entry.class_name, cells["given"], entry.extra_cells) == ("NA", "cat", (("class", "=A1"), ("width", "007")))
    assert caplog.text == ""


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0"), min_size=1), st.sampled_from(["csv", "tsv"]))
@example("'=1", "csv")
@example("'s-Hertogenbosch", "csv")
@example(' a;"b"\r\n', "tsv")
@example("żółć 猫 Ελλάδα кот ±§¶", "csv")
@example("NA", "csv")
@example('["a"]', "csv")
def test_written_names_read_back_unchanged(directory, name, suffix):
    write_table(path := directory / f"out.{suffix}", ["path", "label", "unknown"], [["images/0.png", name, None]])
    assert [entry.class_name for entry in list_all_entries(path)] == [name]


@pytest.mark.parametrize("name", ["=A1", "+x", "-x", "@x", "\t=A1", "007", "1e5", "3-4", "MAR1", "TRUE", "50%"])
def test_names_stay_text_in_a_spreadsheet(directory, name):
    write_table(path := directory / "out.csv", ["path", "label", "left"], [["007.jpg", name, -1.5]])
    assert list(csv.reader(path.read_text("utf-8-sig").splitlines()))[1] == ["007.jpg", f"'{name}", "-1.5"]
