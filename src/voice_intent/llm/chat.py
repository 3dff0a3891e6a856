"""Makes a model's chat fit to be spoken."""

import re
from functools import cache

import yaml

from voice_intent.files import CONFIG_DIR
from voice_intent.language.normalise import normalise

# A full stop at the very end may yet turn out to be a decimal point or an abbreviation.
_SENTENCE_END = re.compile(
    r'(?:[。！？!?\n]+|(?<!\b[a-zA-Z])\.+(?=\s)|(?<=[a-z]{3})\.\Z)["”’」）)]*'
)
_MARKUP = re.compile(r'[*`#]+|^\s*(?:[-•]|\d+\.)\s')


def split_sentences(text: str) -> tuple[list[str], str]:
    """Return the finished sentences of a text that is still arriving, and the rest of it."""
    sentences, start = [], 0
    for end in _SENTENCE_END.finditer(text):
        sentences.append(text[start : end.end()])
        start = end.end()
    return sentences, text[start:]


def speakable(sentence: str) -> str:
    """Return a sentence without markup or control characters: '' if it has no word."""
    printable = ''.join(c if c.isprintable() else ' ' for c in _MARKUP.sub('', sentence))
    return ' '.join(printable.split()) if re.search(r'\w', printable) else ''


def claims_flight(sentence: str, *, from_tool: bool = False) -> bool:
    """Return whether a sentence says that the vehicle acts, has acted or is about to.

    :param from_tool: the model has had live facts, and so may report the vehicle's state.
    """
    plain = normalise(sentence)
    if from_tool and any(report.search(plain) for report in _patterns('reports')):
        return False
    return any(claim.search(plain) for claim in _patterns('claims'))


@cache
def _patterns(kind: str) -> list[re.Pattern[str]]:
    compiled = []
    for path in sorted(CONFIG_DIR.glob('language/*/claims.yaml')):
        listed = yaml.load(path.read_bytes(), Loader=yaml.CBaseLoader)
        for pattern in listed[kind]:
            # A part may use those above it. Folding its lines left a space after each "|".
            for name, part in reversed(listed['parts'].items()):
                pattern = pattern.replace(f'<{name}>', part.replace('| ', '|'))
            compiled.append(re.compile(pattern))
    return compiled
