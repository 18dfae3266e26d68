import subprocess
import sys
from pathlib import Path
from random import Random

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
    "a column of notes": CLEAN.replace("\n", ",note\n").encode(),
    "a note of two lines": CLEAN.replace("\n", ',"worn, but\nwhole"\n')
    .replace('"worn, but\nwhole"', "note", 1)
    .encode(),
    **{
        f"{title} for {column}": CLEAN.replace(column, title, 1).encode()
        for column, titles in {
            "count": ["Qty", "Qty.", "Copies", "個数", "Count (cards)"],
            "kind": ["Type", "card_type", "CardType"],
            "name": ["CardName", "Card name"],
            "gives": ["Points (gives)"],
        }.items()
        for title in titles
    },
    "padded to 1,024 columns": CLEAN.replace("\n", "," * 1019 + "\n").encode(),
    "a mail's signature": (CLEAN + "-- \nAki, Tuesday club\nSent from my phone\n").encode(),
    "a count of 0": (CLEAN + "blue,spare,2,6,0\n").encode(),
    "a total": (CLEAN + "Total,,,,36\n").encode(),
    "a Japanese total": (JAPANESE + ",合計,,,36\n").encode(),
    "units": CLEAN.replace("\n", "\n,,(coins),points,[cards]\n", 1).encode(),
    "header repeated": "\n".join([HEADER, *ROWS[:5], HEADER, *ROWS[5:]]).encode(),
    "code fence": f"My cards:\n```csv\n{CLEAN}```\n".encode(),
    "Markdown table": "".join(
        f"| {row.replace(',', ' | ')} |\n" for row in [HEADER, "---,:--,--:,---,---", *ROWS]
    ).encode(),
    "title and blank rows": ("My cards\n\n" + CLEAN.replace("\n", "\n,,,,\n")).encode(),
    "full width": CLEAN.replace(",3", ",３").replace("+", "＋").encode(),
    "decimals": CLEAN.replace(",1\n", ",1.0\n").replace(",3,", ",3.0,").encode(),
    "empty counts": CLEAN.replace(",1\n", ",\n").encode(),
}


def read(tmp_path, data, encoding=None):
    (tmp_path / "cards.csv").write_bytes(data)
    return CardSet.read(tmp_path / "cards.csv", encoding)


@pytest.mark.filterwarnings("error")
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
        (",X,1,1,1", "Row 20, column 'kind'"),
        ("red;X;1;1;1", "Row 20, column 'kind'"),
        ("kind,name,gives,cost,count\nred,X,1,2,1", "Row 20, column 'kind'"),
        ('red,"X,1,1,1\nred,Y,1,1,1', "Row 20 can't be read"),
        ('red,"X,1,1,1\nred,"Y",1,1,1', "Row 20 can't be read"),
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
        (CLEAN.replace("count", "Stück").encode(), "Column 5, 'Stück', isn't understood"),
        (CLEAN.replace("count", "").encode(), "Column 5, '', isn't understood"),
        (CLEAN.encode() + b"#\n" * 3000, "limit of 3000 lines"),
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


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        (CLEAN.replace("\n", ",Artist\n"), "Column 6, 'Artist', isn't understood"),
        (CLEAN.replace("\n", ",Type\n"), "Column 6, 'Type', isn't understood"),
        (CLEAN + "# red,X,1,1,1", "Row 20 isn't a card"),
        (CLEAN.replace("\n", ",note\n") + ",,,,,two are lost", "Row 20 isn't a card"),
        ("red,X,1,1,1\n" + CLEAN, "Row 1 is above the header"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_left_out_is_named(tmp_path, text, notice):
    with pytest.warns(UserWarning, match=notice):
        assert read(tmp_path, text.encode()) == card_set.stand_in()


def test_row_numbers_are_not_taken_for_counts(tmp_path):
    text = "No.,kind,name,cost,gives\n1,coin,c,,1\n2,red,a,1,1\n3,red,b,1,1\n"
    with pytest.warns(UserWarning, match="Column 1, 'No.'"):
        assert len(read(tmp_path, text.encode()).every) == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["金", "サーバル", "ｱｲｳ", "★☆", "Ω", "×2", "赤①", "ёж"])
def test_a_lone_name_outside_ascii_survives(tmp_path, name, encoding):
    text = f"{HEADER}\ncoin,{name},,1,1\nred,r,1,1,2\n"
    assert read(tmp_path, text.encode(encoding)).coins[0].name == name


NAMES = {
    "cp932": ["金", "サーバル", "ｱｲｳ", "★☆", "Ω", "×2", "赤①", "銅貨", "かばん", "アライグマ"],
    "cp1252": ["Bär", "Löwe", "écu", "Café", "Cafés", "Ñandú", "Søren", "Fuß", "€5", "Zoë’s"],
}


@pytest.mark.parametrize("encoding", NAMES)
@pytest.mark.parametrize("seed", range(25))
def test_a_file_from_excel_reads_right_or_is_refused_with_both_readings(tmp_path, encoding, seed):
    names = Random(seed).sample(NAMES[encoding], 1 + seed % 3)
    text = f"{HEADER}\nred,r,1,1,2\n" + "".join(f"coin,{name},,1,1\n" for name in names)
    try:
        said = " ".join(coin.name for coin in read(tmp_path, text.encode(encoding)).coins)
    except hanbun.CardFileError as error:
        said = str(error).replace(",", " ").replace("“", " ").replace("”", " ")
    assert set(names) <= set(said.split())


def test_the_refusal_of_an_ambiguous_file_shows_each_reading(tmp_path):
    with pytest.raises(hanbun.CardFileError, match=r"“B舐” if .* cp932.*“Bär” if it is cp1252"):
        read(tmp_path, CLEAN.replace("bronze", "Bär").encode("cp1252"))


def test_an_encoding_can_be_named(tmp_path):
    data = CLEAN.replace("bronze", "écu").encode("cp1252")
    assert read(tmp_path, data, "cp1252").coins[0].name == "écu"
    with pytest.raises(hanbun.CardFileError, match="isn't text in utf-8"):
        read(tmp_path, data, "utf-8")
    with pytest.raises(hanbun.CardFileError, match="'latin-99' isn't the name of an encoding"):
        read(tmp_path, data, "latin-99")


def test_only_a_file_needs_the_encoding_library():
    script = """
import sys, hanbun
from hanbun import kemono
from hanbun.records import links
hanbun.loads(links.unpack(links.pack(hanbun.dumps(kemono.Game.new(2, 1)))))
print("charset_normalizer" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"
