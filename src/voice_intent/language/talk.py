"""What surrounds an order: politeness, remarks and questions, and talk with the product itself."""

from voice_intent.language.reading import Kind
from voice_intent.language.steps import Unreadable
from voice_intent.language.tokens import LINKS, PADDING, REMARK_PARTS, Token

_SILENT = PADDING | {'vehicle', 'modal'}
_AROUND_REQUEST = _SILENT | {'pause', 'first', 'remark'}
_IN_STATUS_QUESTION = _AROUND_REQUEST | {
    *('ask', 'is', 'and', 'article', 'at', 'by', 'done', 'several', 'unit', 'vague'),
    *('status', 'topic'),
}
_STATUS_TOPICS = frozenset({'height', 'battery', 'mode', 'distance', 'position', 'activity', 'all'})
_IN_REMARK = REMARK_PARTS | {'vehicle', 'filler', 'vague', 'done'}


def talk_kind(tokens: list[Token]) -> tuple[Kind, str] | None:
    """Return the kind and status topic of a sentence that orders no flight, if it has one."""
    tags = {token.tag for token in tokens}
    if tags <= _IN_STATUS_QUESTION and tags & {'status', 'topic'}:
        topics = {token.value for token in tokens if token.tag in ('status', 'topic')}
        if topics <= _STATUS_TOPICS:
            return Kind.STATUS, topics.pop() if len(topics) == 1 else 'all'
    if 'request' in tags:
        return _request(tokens)
    if 'yes' in tags and tags <= PADDING | {'pause'}:
        return (Kind.CONFIRM, '') if _is_wholehearted(tokens) else None
    refusals = tags & {'correct', 'retract', 'not'}
    if refusals and tags <= _AROUND_REQUEST | refusals | {'done'}:
        return Kind.CANCEL, ''
    return None


def _request(tokens: list[Token]) -> tuple[Kind, str] | None:
    kinds = {Kind(token.value) for token in tokens if token.tag == 'request'}
    others = {token.tag for token in tokens} - {'request'}
    if len(kinds) > 1:
        return None
    kind = kinds.pop()
    if kind is Kind.CONFIRM:
        if others <= PADDING | {'pause'} and _is_wholehearted(tokens):
            return kind, ''
        return (Kind.CANCEL, '') if others - PADDING - {'pause'} in ({'not'}, {'retract'}) else None
    harmless = kind in (Kind.HELP, Kind.REPEAT)
    polite = harmless or 'please' in others
    allowed = (
        _AROUND_REQUEST | ({'ask'} if polite else set()) | ({'correct'} if harmless else set())
    )
    return (kind, '') if others <= allowed and (polite or 'modal' not in others) else None


def _is_wholehearted(tokens: list[Token]) -> bool:
    return not any(token.guessed or token.value == 'unsure' for token in tokens)


def is_order(tokens: list[Token]) -> bool:
    """Tell a request ("could you land?") from a question ("can you land?")."""
    questions = [token for token in tokens if token.tag in ('ask', 'modal')]
    if all(token.value == 'permits' for token in questions):
        return True
    if any(token.tag == 'ask' and token.value != 'mark' for token in questions):
        return False
    if any(token.tag == 'please' for token in tokens):
        return True
    # Nobody asks whether it is able to go two metres left, so that is a request too.
    tags = {token.tag for token in tokens}
    addressed = any(token.value == 'you' for token in questions)
    specific = bool(tags & {'direction', 'motion'}) and 'length' in tags
    if 'modal' in tags and (specific or (addressed and tags & {'length', 'time', 'then', 'and'})):
        questions[0].guessed = True
        return True
    return False


def command_words(tokens: list[Token]) -> list[Token]:
    """Return the words that shape the plan. A remark becomes a pause."""
    words: list[Token] = []
    index = 0
    while index < len(tokens):
        token = tokens[index]
        end = _remark_end(tokens, index) if token.tag in REMARK_PARTS else index
        if end > index:
            _check_remark(tokens, index, end, words)
            words.append(Token('pause', '', ''))
            index = end
            continue
        if token.tag == 'ask':
            words.append(Token('pause', '', token.text))
        elif token.tag not in _SILENT:
            words.append(token)
        index += 1
    return words


def _remark_end(tokens: list[Token], start: int) -> int:
    """Return where the remark at `start` ends, or `start` if there is none."""
    end = start
    for index in range(start, min(start + 12, len(tokens))):
        tag = tokens[index].tag
        if tag not in _IN_REMARK and tag != 'article':
            break
        if tag == 'remark' or (tag == 'quality' and index > start):
            end = index + 1
        elif end == index > start and tag in ('done', 'vague'):
            end += 1
    return end


def _check_remark(tokens: list[Token], start: int, end: int, words: list[Token]) -> None:
    """Refuse a remark that is a condition (没电了就返航) or a verdict (往上五米太高了)."""
    following = next((t for t in tokens[end : end + 4] if t.tag not in ('pause', 'vehicle')), None)
    if following and following.tag in ('then', 'after_last') and not words:
        raise Unreadable
    first = tokens[start]
    stands_apart = first.tag in ('remark', 'is') and not first.value
    if words and words[-1].tag not in LINKS | {'correct', 'retract', 'stop'} and not stands_apart:
        is_caution = any(word.tag == 'not' for word in words[-3:])
        if tokens[start - 1].tag not in PADDING and not is_caution:
            raise Unreadable
    if words and words[-1].tag in ('after_next', 'before_next'):
        raise Unreadable
