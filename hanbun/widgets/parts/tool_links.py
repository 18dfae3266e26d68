"""A tool's inputs in a link, with the cards that they refer to. What comes back is not trusted."""

import json
from dataclasses import asdict, dataclass

from hanbun.errors import RecordError
from hanbun.records import links

VERSION = 1
# Far past anything that a tool's controls can enter.
MAX_NUMBER, MAX_ITEMS = 100_000, 300


@dataclass(frozen=True)
class ToolLink:
    tool: str
    # The state, as `state_json` has it.
    inputs: str
    # A card file, or nothing for the game's usual cards.
    cards: str

    def packed(self) -> str:
        fields = {"version": VERSION, **asdict(self), "inputs": json.loads(self.inputs)}
        return links.pack(json.dumps(fields, ensure_ascii=False, separators=(",", ":")))


def _is_modest(value: object) -> bool:
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return len(value) <= MAX_ITEMS and all(map(_is_modest, items))
    return not isinstance(value, int) or 0 <= value <= MAX_NUMBER


def unpacked(fragment: str) -> ToolLink:
    text = links.unpack(fragment)
    try:
        match json.loads(text):
            case {"version": int(version)} if version > VERSION:
                raise RecordError("newer", version=str(version)[:9], known=VERSION)
            case {"version": 1, "tool": str(tool), "inputs": given, "cards": str(cards)}:
                if _is_modest(given):
                    return ToolLink(tool, json.dumps(given), cards)
    except RecordError:
        raise
    except (ValueError, RecursionError) as error:
        raise RecordError("broken-link") from error
    raise RecordError("broken-link")
