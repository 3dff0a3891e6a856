"""Takes away what models wrap around an answer. Nothing here ever adds to one."""

import re

_THOUGHT_TAG = re.compile(r'<(/?)(?:think|thinking|thought|reasoning)>', re.IGNORECASE)
_UNFINISHED_TAG = re.compile(r'</?[a-z]{0,9}\Z', re.IGNORECASE)
_JSON_TOKEN = re.compile(
    r'"(?:\\.|[^"\\])*(?:"|\Z)|(?P<comment>(?://|#)[^\n]*|/\*.*?(?:\*/|\Z))|\s+|.', re.DOTALL
)


class ThoughtFilter:
    """Drops thinking from a reply that arrives in pieces.

    Some chat templates open the thought themselves, so that the reply only closes it. What came
    before cannot be taken back: the closing tag is let through for `without_thoughts` to find.
    """

    def __init__(self) -> None:
        self._held = ''
        self._thinking = False

    def feed(self, piece: str) -> str:
        """Return what can now be shown."""
        text = self._held + piece
        unfinished = _UNFINISHED_TAG.search(text)
        end = unfinished.start() if unfinished else len(text)
        self._held = text[end:]
        shown, start = [], 0
        for tag in _THOUGHT_TAG.finditer(text, 0, end):
            closes = bool(tag[1])
            if not self._thinking:
                shown.append(text[start : tag.end() if closes else tag.start()])
            self._thinking, start = not closes, tag.end()
        if not self._thinking:
            shown.append(text[start:end])
        return ''.join(shown)

    def flush(self) -> str:
        """Return what was held back in case it began a tag."""
        return '' if self._thinking else self._held


def closes_unopened_thought(text: str) -> bool:
    """Return whether the reply began inside a thought."""
    tag = _THOUGHT_TAG.search(text)
    return bool(tag and tag[1])


def without_thoughts(text: str) -> str:
    """Return a whole reply without its thinking. A thought that never closes runs to the end."""
    thoughts = ThoughtFilter()
    return _THOUGHT_TAG.split(thoughts.feed(text) + thoughts.flush())[-1].strip()


def extract_json(reply: str) -> str:
    """Return the JSON object in a reply, without fences, prose, comments or trailing commas.

    The result still has to be parsed. It does not parse if the reply has no object, one that is
    cut off, or several: to choose among them would be a guess.
    """
    text = without_thoughts(reply)
    start = text.find('{')
    if start < 0:
        return text
    kept: list[str] = []
    depth = 0
    for token in _JSON_TOKEN.finditer(text, start):
        mark = token[0]
        if token['comment'] or mark.isspace():
            # A space stays, so that `1/**/0` does not become 10.
            if kept[-1] not in ', ':
                kept.append(' ')
            continue
        if mark in '}]' and kept[-1] == ',':
            kept.pop()
        kept.append(mark)
        depth += {'{': 1, '}': -1}.get(mark, 0)
        if depth == 0:
            rest = text[token.end() :]
            return ''.join(kept) + (rest if '{' in rest else '')
    return ''.join(kept)
