import pytest

from hanbun.kemono import bot, situation
from hanbun.kemono.ai import thumb
from hanbun.kemono.card_set import from_text
from hanbun.wording import Words

POOR, FAIR = {"minimum": 1, "lot": [1, 1]}, {"minimum": 2, "lot": [1, 2]}
RICH = {"minimum": 3, "lot": [1, 2, 3]}
SHOP = {"market": ["B1", "B6"], "round": 3}


@pytest.mark.parametrize(
    ("position", "rule", "move"),
    [
        (POOR, "poor", "pass"),
        ({**RICH, "hand": [1, 2]}, "poor", "pass"),
        ({**POOR, "round": 8, "acted": ["pass"]}, "rich", "bid 6"),
        ({**FAIR, "rivals": [[1, 2, 4], [3]]}, "sure", "bid 5"),
        ({**RICH, "acted": ["pass", "pass"]}, "sure", "bid 3"),
        (RICH, "rich", "bid 5"),
        ({**RICH, "acted": ["pass"]}, "rich", "bid 6"),
        (FAIR, "cheap", "bid 2"),
        ({**POOR, **SHOP, "purses": [[1], [], []]}, "shop", "buy B1"),
        ({**POOR, **SHOP, "purses": [[1, 2], [], []]}, "shop", "buy B6"),
        ({**RICH, **SHOP, "purses": [[1, 2], [], []]}, "shop", "buy B6"),
        ({**RICH, **SHOP, "purses": [[1], [], []]}, "rich", "bid 5"),
        ({**RICH, **SHOP, "purses": [[1], [], []], "hand": [1], "round": 8}, "poor", "pass"),
    ],
)
def test_the_bot_does_as_the_sentences_say(position, rule, move):
    view = situation(3, **position)
    assert (thumb.follow(view)[0], str(bot("thumb")(view))) == (rule, move)


def test_the_sentences_and_the_bot_follow_an_owners_cards():
    cards = from_text("kind,name,cost,gives,count\ncoin,a,,5,9\ncoin,b,,35,9\nred,r,1,1,9")
    view = situation(3, minimum=1, lot=[5], cards=cards)
    assert "under 13 points" in Words().say(thumb.rules(view)["poor"])
    assert thumb.follow(view)[0] == "poor"
