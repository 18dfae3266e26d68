import re
from itertools import product

import pytest

from hanbun import records
from hanbun.games import GAMES
from hanbun.records import links
from hanbun.widgets.panels.companion.panel import CompanionPanel
from hanbun.widgets.panels.play.dealt_games import PERSON, player_words
from hanbun.widgets.panels.play.free_play import PlayPanel
from hanbun.widgets.panels.records import RecordsPanel
from hanbun.widgets.parts.faces import GUESTS, face
from hanbun.widgets.parts.names import ANIMALS
from hanbun.widgets.runtime import assets
from hanbun.wording import Words
from tests.widgets.panels import UIS
from tests.widgets.reader import Reader


def faces_by_seat(reader):
    found = re.findall(r'"seat-(\d)"[^>]*><span class="hb-avatar hb-(\w+)', reader.frame["html"])
    return {int(seat): look for seat, look in found}


def test_no_two_players_share_a_face_at_any_table():
    most = max(GAMES[game].players[-1] for game in GAMES)
    sitters = [("honest", ""), (PERSON, ""), (PERSON, "Aki")]
    for table in product(sitters, repeat=most):
        seats, names = zip(*table, strict=True)
        if PERSON in seats:
            words = player_words(Words(), seats, names)
            assert len({face(words, seat).text for seat in range(most)}) == most


@pytest.mark.parametrize("look", [*ANIMALS, *GUESTS])
def test_each_face_has_its_own_drawing(look):
    assert f'.hb-{look} {{ background-image: url("data:image/svg' in assets.style()


@pytest.mark.parametrize("game", GAMES)
def test_a_named_person_has_one_face_in_play_in_the_record_and_at_the_table(game):
    play = Reader(PlayPanel(UIS[game], "en")).tap("level:2:").tap("name:2", value="Aki").tap("deal")
    dealt = play.host.state.dealt
    whole, seen = (records.dumps(p, dealt.given_names) for p in (dealt.game, dealt.game.view(0)))
    record = Reader(RecordsPanel("ja"), link=links.pack(whole))
    companion = Reader(CompanionPanel(UIS[game], "en"), link=links.pack(seen))
    assert {faces_by_seat(reader)[2] for reader in (play, record, companion)} == {GUESTS[2]}
    assert len({*faces_by_seat(companion).values()}) == 3
