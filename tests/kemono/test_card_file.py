from pathlib import Path

import pytest

import hanbun
from hanbun.kemono import CardSet, card_set

CLEAN = Path(card_set.__file__).with_name("stand-in-cards.csv").read_text()
HEADER, *ROWS = CLEAN.splitlines()
JAPANESE = (
    CLEAN.replace(HEADER, "種類,名前,コスト,効果,枚数")
    .replace("coin,", "コイン,")
    .replace("red,", "赤色フレンズ,")
    .replace("blue,", "青,")
)

AS_SAVED = {
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16 with tabs": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 unmarked": CLEAN.encode("utf-16-be"),
    "Shift_JIS": JAPANESE.encode("cp932"),
    "semicolons": CLEAN.replace(",", ";").encode(),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "upper case": CLEAN.replace(HEADER, HEADER.upper()).replace("red,", "RED,").encode(),
    "stray spaces": CLEAN.replace(",", " , ").encode(),
    "columns reversed": "\n".join(
        ",".join(row.split(",")[::-1]) for row in [HEADER, *ROWS]
    ).encode(),
    "rows reversed": "\n".join([HEADER, *ROWS[::-1]]).encode(),
    "extra column": CLEAN.replace("\n", ",note\n").encode(),
    "title and blank rows": ("My cards\n\n" + CLEAN.replace("\n", "\n,,,,\n")).encode(),
    "full width": CLEAN.replace(",3", ",３").replace("+", "＋").encode(),
    "decimals": CLEAN.replace(",1\n", ",1.0\n").replace(",3,", ",3.0,").encode(),
    "empty counts": CLEAN.replace(",1\n", ",\n").encode(),
}


def read(tmp_path, data):
    (tmp_path / "cards.csv").write_bytes(data)
    return CardSet.read(tmp_path / "cards.csv")


@pytest.mark.parametrize("how", AS_SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, how):
    assert read(tmp_path, AS_SAVED[how]) == card_set.stand_in()


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("green,G,1,1,1", "Row 20, column 'kind'"),
        ("red,r1,1,1,1", "Row 20, column 'name'.*row 5"),
        ("red,X,1.5,1,1", "Row 20, column 'cost'.*whole number"),
        ("blue,X,1,3++,1", "Row 20, column 'gives'.*bid value"),
        ("blue,X,1,,1", "Row 20, column 'gives': it is empty"),
        ("coin,X,2,1,1", "a coin has no cost"),
        ("coin,X,,1,1000", "limit of 1000 cards"),
        ("red,X,Y,1,1,1", "Row 20 has more cells"),
    ],
)
def test_a_wrong_row_is_named(tmp_path, row, cause):
    with pytest.raises(hanbun.CardFileError, match=cause):
        read(tmp_path, (CLEAN + row).encode())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "No header"),
        (b"PK\x03\x04", "Save it as CSV"),
        (b"kind,name,cost\n", "lacks the column 'gives'"),
        (HEADER.encode(), "at least one coin"),
        (b" " * 1_000_001, "limit of 1 MB"),
        (b"\x81\xff\xff\x81\xff", "isn't text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_file_is_refused(tmp_path, data, cause):
    with pytest.raises(hanbun.CardFileError, match=cause):
        read(tmp_path, data)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(hanbun.CardFileError, match="nowhere"):
        CardSet.read(tmp_path / "nowhere.csv")
