"""Five rules of thumb. Their sentences and the `thumb` bot share these numbers."""

from hanbun.core.counting import without
from hanbun.hanbunko.cards import Cards
from hanbun.hanbunko.moves import Call, Keep, Move
from hanbun.hanbunko.rules import CROSSWISE, Rules, shares
from hanbun.hanbunko.table import Phase
from hanbun.hanbunko.view import View
from hanbun.wording import Phrase

# A safe share that is too good to give up for One More.
GOOD_SHARE = 11
# The end is near with this many cards above the crosswise ones.
NEAR_END = 4
BIG_CARD = 5
# What an unknown hidden card is taken for: as a rule, and where the elder is suspect.
GUESS_PLAIN, GUESS_SUSPECT = 2, 5


def sentences(rules: Rules) -> dict[str, Phrase]:
    """The elder follows the first of its rules that applies."""
    guesses = {"suspect": GUESS_SUSPECT, "plain": GUESS_PLAIN}
    return {
        "one-more": Phrase("hanbunko.thumb.one-more", good=GOOD_SHARE),
        "grab": Phrase("hanbunko.thumb.grab", cards=NEAR_END),
        "bluff": Phrase("hanbunko.thumb.bluff", big=BIG_CARD),
        "safe": Phrase("hanbunko.thumb.safe"),
        "doubt": Phrase("hanbunko.thumb.doubt", **guesses, limit=rules.one_more_limit),
    }


def follow(view: View) -> tuple[str, Move]:
    """The rule that applies, and its move."""
    table, turn, hand = view.table, view.table.turn, view.hand
    if table.phase is Phase.ANSWER:
        return "doubt", Call.DOUBT if _looks_guilty(view) else Call.ACCEPT
    safe = sum(honest_share(view))
    ends_game = view.seat == table.last_seat and table.deck - 1 <= table.rules.signal_at
    if Call.ONE_MORE in view.legal_moves() and safe < GOOD_SHARE and not ends_game:
        return "one-more", Call.ONE_MORE
    if table.deck <= CROSSWISE + NEAR_END:
        return "grab", Keep(hand[1:])
    if big := bluff(hand, turn.known, safe):
        return "bluff", Keep(big)
    secret = without(hand, turn.known)

    def known_points(kept: Cards) -> int:
        return sum(without(kept, secret))

    return "safe", Keep(min((kept for kept in shares(hand) if sum(kept) == safe), key=known_points))


def honest_share(view: View) -> Cards:
    """The safe share; or where One More has left none, the lowest card."""
    return view.rules.safe_share(view.hand, view.table.turn.one_more) or view.hand[:1]


def bluff(hand: Cards, known: Cards, safe: int) -> Cards:
    """The big cards that nobody has seen, if they beat the safe share and leave an offer."""
    big = tuple(card for card in without(hand, known) if card >= BIG_CARD)
    return big if sum(big) > safe and big != hand else ()


def was_caught(view: View) -> bool:
    """Whether a doubt has found this turn's elder guilty earlier in the game."""
    past, elder = view.table.past, view.table.turn.elder
    return any(turn.elder == elder and turn.verdict and turn.verdict.guilty for turn in past)


def _looks_guilty(view: View) -> bool:
    turn = view.table.turn
    guess = GUESS_SUSPECT if turn.one_more or was_caught(view) else GUESS_PLAIN
    kept = sum(turn.deduced) + guess * (turn.hidden_size - len(turn.deduced))
    return view.rules.is_guilty(kept, sum(turn.offer), turn.one_more)
