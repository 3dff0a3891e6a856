"""Find the names of places in a sentence. A name is any words, so its neighbours mark it out."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from voice_intent.language.lexicon import Lexicon, built_in_lexicon
from voice_intent.language.normalise import normalise
from voice_intent.language.scanner import UNKNOWN, Segment, segment, tag
from voice_intent.language.senses import Sense
from voice_intent.language.templates import Atoms, join_atoms, split_atoms
from voice_intent.language.tokens import ACTIONS, LINKS

_SPOT = (Sense('spot'),)
_LONGEST_NAME = 12
_NUMERALS = frozenset({'numeral', 'place', 'scale'})
_LEADS_TO_PLACE = frozenset({'to', 'at', 'toward', 'move', 'orbit', 'face', 'correct', 'not'})
_ENDS_NAME = LINKS | {
    *('correct', 'retract', 'please', 'after_last', 'before_last', 'before_next', 'after_next'),
    *(
        'move',
        'motion',
        'toward',
        'rotation',
        'size',
        'pace',
        'at',
        'by',
        'orbit',
        'instead',
        'stop',
    ),
}
_IN_NO_NAME = frozenset({'ask', 'condition', 'not', 'done', 'modal', 'stop'})


def place_key(name: str) -> str:
    """Return what all spellings of a name share: 一号点 and "1 号点" have one key."""
    return _key(tuple(split_atoms(normalise(name))))


def with_places(
    segments: list[Segment], lexicon: Lexicon, known: Sequence[str], *, guess: bool, lead: str = ''
) -> list[Segment]:
    """Make one `spot` segment of each name, in its stored spelling if it has one.

    With `guess`, unknown words after "go to" count as a name, so that they can be asked about.
    `lead` is the tag of a word that is understood before the first, as in an answer.
    """
    names = dict(_by_key(tuple(known)))
    found: list[Segment] = []
    rest = segments
    while rest:
        leads = _tags(found[-1]) if found else {lead}
        window = rest[: 2 * _LONGEST_NAME]
        name, count = '', 0
        if 'mark' in leads and not (found and found[-1][1][-1].value == 'unnamed'):
            name, count = _free_name(window, is_new=True)
            name = names.setdefault(place_key(name), name) if name else ''
        elif names and leads & _LEADS_TO_PLACE:
            name, count = _known_name(window, names)
        if not name and guess and (_expects_place(found) if found else lead):
            name, count = _free_name(window, is_new=False)
        if name:
            atoms = tuple(atom for phrase, _ in window for atom in phrase)
            found.append(((name,), _SPOT))
            rest = _after(window, atoms, count, lexicon) + rest[len(window) :]
        else:
            found.append(rest[0])
            rest = rest[1:]
    return found


@lru_cache(maxsize=4)
def _by_key(names: tuple[str, ...]) -> dict[str, str]:
    return {place_key(name): name for name in names}


def _after(window: list[Segment], atoms: Atoms, count: int, lexicon: Lexicon) -> list[Segment]:
    """Return the segments that follow the first `count` atoms."""
    passed = 0
    for index, (phrase, _) in enumerate(window):
        if passed == count:
            return window[index:]
        passed += len(phrase)
    return segment(atoms[count:], lexicon)


def _tags(piece: Segment) -> set[str]:
    return {sense.tag for sense in piece[1]}


def _expects_place(before: list[Segment]) -> bool:
    sense = before[-1][1][-1]
    after_verb = len(before) > 1 and 'move' in _tags(before[-2])
    return (
        sense.value == 'bound'
        or sense.tag in ('orbit', 'face')
        or (sense.tag == 'to' and after_verb)
    )


def _known_name(window: list[Segment], names: dict[str, str]) -> tuple[str, int]:
    atoms = tuple(atom for phrase, _ in window for atom in phrase)
    first = built_in_lexicon().phrases.get(atoms[:1], UNKNOWN)[-1]
    for skip in (0, 1) if first.value in ('determiner', 'naming') else (0,):
        for end in range(min(len(atoms), skip + _LONGEST_NAME), skip, -1):
            name = names.get(_key(atoms[skip:end])) if atoms[end - 1][-1].isalnum() else None
            if name and _stands_alone(window, end):
                return name, end
    return '', 0


def _stands_alone(window: list[Segment], end: int) -> bool:
    """Tell that a name is not the start of something else, as "5" is of "5 metres"."""
    passed = 0
    for index, piece in enumerate(window):
        if passed >= end:
            is_plain = all(senses is not UNKNOWN for _, senses in window[:index])
            return not (piece[1][-1].tag in ('unit', *_NUMERALS) and is_plain)
        passed += len(piece[0])
    return True


def _free_name(window: list[Segment], *, is_new: bool) -> tuple[str, int]:
    """Take the words up to the end of the clause as a name."""
    pieces: list[Segment] = []
    for piece in window:
        sense = piece[1][-1]
        closes = sense.value == 'closing' or piece[1][0].value == 'closing'
        is_last = sense.tag in _ENDS_NAME or 'after_last' in _tags(piece) or closes
        if (pieces and is_last) or sense.tag == 'pause':
            break
        pieces.append(piece)
    count = sum(len(phrase) for phrase, _ in pieces)
    tags = [piece[1][-1].tag for piece in pieces]
    is_odd = any(
        piece[1] is UNKNOWN or piece[1][-1].value in ('naming', 'thing') for piece in pieces
    )
    # In "mark this as alpha land", the last word may be the next command.
    if not pieces or tags[-1] in ACTIONS or set(tags) & _IN_NO_NAME or count > _LONGEST_NAME:
        return '', 0
    atoms = [atom for phrase, _ in pieces for atom in phrase if atom[-1].isalnum()]
    if atoms and built_in_lexicon().phrases.get((atoms[0],), UNKNOWN)[-1].value == 'determiner':
        del atoms[0]
    return (join_atoms(atoms), count) if is_new or is_odd else ('', 0)


def _key(atoms: Atoms) -> str:
    key = ''
    for is_number, run in groupby(atoms, _is_numeral):
        words = tuple(run)
        if is_number:
            number = tag(segment(words, built_in_lexicon()), airborne=True)[0]
            words = words if number.amount is None else (f'{number.amount:g}',)
        key += ''.join(word for word in words if word[-1].isalnum())
    return key


def _is_numeral(atom: str) -> bool:
    senses = built_in_lexicon().phrases.get((atom,), UNKNOWN)
    return atom.isdigit() or (senses[-1].tag in _NUMERALS and not senses[-1].guessed)
