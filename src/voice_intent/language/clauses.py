"""Tokens to steps, in the order in which they were said."""

from typing import ClassVar

from voice_intent.language.numbers import measure
from voice_intent.language.steps import TIMED, Step, UnreadableError
from voice_intent.language.tokens import ACTIONS, AMOUNTS, LINKS, Token

_END = Token('pause', 'end', '')
_LINK_STRENGTH = {'': 0, 'pause': 1, 'and': 2, 'but': 3, 'then': 4, 'correct': 5, 'retract': 6}
_MOVE_STARTS = frozenset({'move', 'motion', 'direction', 'toward', 'length', 'diagonal', 'to'})

# The name of the method that reads each class of word.
Handlers = dict[str, str]


class Clauses:
    """Reads words, with padding and remarks already gone, from left to right."""

    def __init__(self, words: list[Token]) -> None:
        self.steps: list[Step] = []
        # What has been said since the last step, and so belongs to the next.
        self.link = ''
        self._negated = False
        self._order = ''
        self._together = ''
        self._preposition = ''
        self._frame = ''
        self._diagonal = False
        self._repeated: Step | None = None
        self._words = words
        self._index = 0
        for self._index, word in enumerate(words):
            handler = self._HANDLERS.get(word.tag)
            if handler is None:
                raise UnreadableError
            getattr(self, handler)(word)
        self._close_preposition()
        if self._negated or self._order or self._together:
            raise UnreadableError

    def _neighbour(self, offset: int) -> Token:
        index = self._index + offset
        return self._words[index] if 0 <= index < len(self._words) else _END

    def _current(self, *, over_pause: bool = False) -> Step | None:
        """Return the step that the next word may still add to."""
        if not self.steps or self._negated or self._order or self._together == 'joins':
            return None
        return self.steps[-1] if not self.link or (over_pause and self.link == 'pause') else None

    def _begin(self, kind: str) -> Step:
        if kind in ('goto', ''):
            self._refuse_place()
        step = Step(kind, self.link, negated=self._negated, order=self._order, frame=self._frame)
        if self._together == 'leads':
            self._together = 'awaits'
        elif self._together:
            if self.link == 'then':
                raise UnreadableError
            step.joined, self._together = True, ''
        elif self.link == 'and' and kind in ('goto', '') and self.steps and self.steps[-1].joined:
            step.joined = step.guessed = True
        self.link, self._negated, self._order = '', False, ''
        self.steps.append(step)
        return step

    def _refuse_place(self) -> None:
        """Refuse "hover two metres to the left", which says where to hover, not what follows."""
        step = self._current()
        is_verb = self._neighbour(0).tag in ('move', 'motion')
        if step and step.kind in TIMED and not step.has_amount and not is_verb:
            raise UnreadableError

    def _action(self, word: Token) -> None:
        self._close_preposition()
        step = self._current()
        if step and word.tag in TIMED and step.kind == '' and step.measure == 'time':
            step.kind = word.tag
        elif step and step.kind in ('goto', '') and not (step.directions or step.has_amount):
            # "Go land", 去降落.
            step.kind = word.tag
        elif step and step.negated and step.kind == word.tag:
            return
        else:
            self._begin(word.tag)

    def _move(self, word: Token) -> None:
        step = self._current(over_pause=self._neighbour(1).tag in AMOUNTS)
        if step and step.kind in ('goto', '') and not step.has_amount:
            step.kind, self.link = 'goto', ''
        elif step and step.kind == '' and step.measure != 'time':
            step.kind = 'goto'
        elif not (step and step.kind == 'goto' and self._neighbour(1).tag in LINKS):
            step = self._begin('goto')
        if step:
            step.has_verb = True

    def _direction(self, word: Token) -> None:
        self._preposition = '' if self._neighbour(-1).tag in ('to', 'at') else self._preposition
        step = self._step_for_direction(word) or self._begin('goto')
        step.kind, self.link = 'goto', ''
        step.has_verb |= word.tag == 'motion'
        named = word.value.split(',')
        if not set(named) <= set(step.directions):
            step.directions += named
        elif word.tag == 'direction' and self._neighbour(-1).tag == 'direction':
            # "Left left" is emphasis, but "north north east" is no diagonal.
            self._repeated = step
        if self._repeated is step and len(step.directions) > 1:
            raise UnreadableError
        if len(step.directions) > len(step.axes) or len(step.directions) > 2:
            raise UnreadableError

    def _step_for_direction(self, word: Token) -> Step | None:
        before = self._neighbour(-1)
        last = self.steps[-1] if self.steps else None
        if self._diagonal and self.link == 'and' and last and len(last.directions) == 1:
            is_new_leg = last.has_amount and self._amount_follows()
            self._together = 'joins' if is_new_leg else self._together
            return None if is_new_leg else last
        step = self._current(over_pause=True)
        if step is None or step.kind not in ('goto', '') or step.measure == 'time':
            return None
        if not step.directions:
            return None if self.link and step.negated else step
        if set(word.value.split(',')) <= set(step.directions) and not step.has_amount:
            return None if self.link and step.negated else step
        if self.link or word.tag == 'motion':
            return None
        # A second direction makes a diagonal, unless it begins "five left, up two".
        if before.tag == 'direction' and not (step.has_amount and self._amount_follows()):
            return step
        return None

    def _amount_follows(self) -> bool:
        return self._neighbour(1).tag in AMOUNTS and self._neighbour(2).tag != 'direction'

    def _amount(self, word: Token) -> None:
        preposition, self._preposition = self._preposition, ''
        is_target = preposition in ('to', 'at', 'height')
        step = self._current(over_pause=True)
        # "Take off at five" and "take off by five" are times of day.
        may_be_hour = word.tag == 'number' and step and step.kind == 'takeoff'
        if (word.tag == 'time' and is_target) or (may_be_hour and preposition in ('at', 'by')):
            raise UnreadableError
        if step and step.kind in ('hover', 'hold') and is_target and word.tag == 'length':
            if step.height_m is not None or word.amount is None:
                raise UnreadableError
            step.height_m, self.link = word.amount, ''
            return
        if step is None or not self._accepts(step, word):
            step = self._begin('')
            step.option = 'extent' if self._neighbour(-1).value == 'extent' else ''
        self.link = ''
        step.is_target |= is_target
        # 一点两米 is neither "a little" nor two metres.
        amount = None if self._neighbour(-1).tag == 'vague' else word.amount
        step.wants_amount = amount is None
        if word.tag != 'vague':
            step.amount, step.measure = amount, word.tag
            step.unit_size = measure(word.value)[1] if word.tag != 'number' else 1

    def _accepts(self, step: Step, word: Token) -> bool:
        """Tell whether an amount completes `step`, or else begins another."""
        if step.has_amount:
            return False
        if word.tag == 'time':
            if step.kind == 'goto' and not self.link:
                raise UnreadableError
            return step.kind in TIMED
        if self.link and step.kind != 'goto' and self._neighbour(1).tag == 'direction':
            return self._neighbour(1).value == 'up' and self._neighbour(2).tag in LINKS
        if step.kind in TIMED:
            return word.tag != 'length'
        return step.kind in ('goto', 'takeoff', '')

    def _preposition_word(self, word: Token) -> None:
        if word.value == 'height':
            # "Level off at" is a verb too.
            self._move(word)
        if self._preposition != 'height' or word.tag != 'by' or word.value == 'extent':
            self._preposition = word.tag if self._preposition in ('', 'height') else 'to'

    def _close_preposition(self) -> None:
        """Deal with a "to" or "for" that no amount followed."""
        if self._preposition:
            step = self._current()
            if step is None or step.has_amount:
                raise UnreadableError
            step.wants_amount = True
            step.is_target = step.kind == 'goto' and self._preposition != 'by'
            self._preposition = ''

    def _unit(self, word: Token) -> None:
        """Take a unit whose number was lost, or heard as "to" or "for", as an unclear amount."""
        step = self._current()
        if step is None:
            raise UnreadableError
        self._preposition = ''
        step.measure, step.unit_size = measure(word.value)
        step.amount, step.wants_amount, step.guessed = None, True, True

    def _height(self, word: Token) -> None:
        if word.value not in ('height', 'above_ground'):
            raise UnreadableError
        step = self._current()
        follows = self._neighbour(1).tag
        if step and self._neighbour(-1).tag in ('length', 'number', 'by') and step.has_amount:
            self._preposition = ''
            step.is_target |= word.value == 'above_ground' or not step.directions
            if step.directions and step.axes != {'z'}:
                raise UnreadableError
        elif step and step.height_m is not None and self._neighbour(-1).tag == 'length':
            return
        elif follows in ('length', 'number', 'to', 'at', 'by'):
            self._preposition = self._preposition if self._preposition == 'to' else 'height'
        elif follows == 'move' and self._neighbour(2).tag in ('to', 'at'):
            return
        elif follows not in ('motion', 'toward', 'direction'):
            raise UnreadableError

    def _link(self, word: Token) -> None:
        if word.tag == 'pause' and self._preposition and word.value != 'end':
            return
        self._close_preposition()
        link = 'then' if word.tag == 'after_last' else word.tag
        if self._negated and word.tag != 'pause':
            raise UnreadableError
        if not self.steps and (word.tag == 'after_last' or word.value == 'arrival'):
            raise UnreadableError
        # In "up three, then, no, land" it is not clear whether the climb stands.
        links = {link, self.link}
        if self.steps and links & {'then', 'and'} and links & {'correct', 'retract'}:
            raise UnreadableError
        if word.tag == 'after_last' and self.steps[-1].kind == '' and not self.steps[-1].parts:
            self.steps[-1].kind = 'wait'
        self._diagonal &= link in ('and', 'pause')
        if _LINK_STRENGTH[link] > _LINK_STRENGTH[self.link]:
            self.link = link

    def _not(self, word: Token) -> None:
        if self._negated and self._neighbour(-1).text != word.text:
            raise UnreadableError
        if self._neighbour(1).tag == 'pause':
            raise UnreadableError
        self._negated = True

    def _or(self, word: Token) -> None:
        if not (self.steps and self.steps[-1].negated):
            raise UnreadableError
        self._negated = True

    def _instead(self, word: Token) -> None:
        step = self._current(over_pause=True)
        if step and self._neighbour(1).tag in LINKS:
            step.link = step.link if step.link in ('retract', 'then') else 'correct'
        else:
            self.link = 'correct'

    def _order_next(self, word: Token) -> None:
        if word.tag == 'first' and self._current() and self._neighbour(1).tag in LINKS:
            self.steps[-1].order = self.steps[-1].order or 'first'
        elif not (self._order and word.tag == 'first'):
            self._order = word.tag.removesuffix('_next')

    def _before_last(self, word: Token) -> None:
        step = self._current()
        if step is None:
            raise UnreadableError
        step.order, step.link, self.link = 'before', step.link or 'pause', 'pause'

    def _at_once(self, word: Token) -> None:
        last = self.steps[-1] if self.steps else None
        if self._together == 'awaits':
            return
        if last is None or last.kind != 'goto' or self.link == 'then' or word.value == 'paired':
            if last and last.kind != 'goto' and self.link != 'then' and word.value != 'paired':
                raise UnreadableError
            self._together = 'leads'
        elif self._move_follows() and (self.link or last.link != 'and' or word.value == 'while'):
            self._together = 'joins'
        elif word.value == 'while' or not self._join_backwards():
            if self._neighbour(1).tag != 'pause' or self._neighbour(2).tag not in _MOVE_STARTS:
                raise UnreadableError
            self._together = 'joins'

    def _move_follows(self) -> bool:
        is_bare_verb = self._neighbour(1).tag == 'move' and self._neighbour(2).tag in LINKS
        return self._neighbour(1).tag in _MOVE_STARTS and not is_bare_verb

    def _join_backwards(self) -> bool:
        """Join the moves that a closing "at the same time" covers."""
        index = len(self.steps) - 1
        while index and self.steps[index - 1].kind == 'goto':
            step = self.steps[index]
            begins_clause = step.link == 'pause' and step.has_verb and self.steps[-1].link == 'and'
            if step.link not in ('', 'pause', 'and') or begins_clause:
                break
            step.joined = True
            step.guessed |= step is not self.steps[-1]
            index -= 1
        return self.steps[-1].joined

    def _toward(self, word: Token) -> None:
        if self._neighbour(1).tag not in ('direction', 'motion', 'toward', 'diagonal', 'pause'):
            raise UnreadableError
        if self._neighbour(1) is _END:
            self._begin('goto')

    def _diagonal_word(self, word: Token) -> None:
        self._diagonal = True
        if self._neighbour(1).tag in LINKS and len(self.steps) > 1:
            first, second = self.steps[-2:]
            if second.link == 'and' and first.has_amount != second.has_amount:
                self.steps.pop()
                first.directions += second.directions
                first.take_amount(second if second.has_amount else first)
            elif second.link == 'and':
                self._join_backwards()

    def _frame_word(self, word: Token) -> None:
        self._frame = word.value
        if step := self._current(over_pause=True):
            step.frame = word.value

    _HANDLERS: ClassVar[Handlers] = {
        **dict.fromkeys(ACTIONS | {'stop'}, '_action'),
        **dict.fromkeys(AMOUNTS, '_amount'),
        **dict.fromkeys(LINKS | {'after_last', 'correct', 'retract'}, '_link'),
        **dict.fromkeys(('to', 'at', 'by'), '_preposition_word'),
        **dict.fromkeys(('before_next', 'after_next', 'first', 'sooner'), '_order_next'),
        **dict.fromkeys(('direction', 'motion'), '_direction'),
        'move': '_move',
        'unit': '_unit',
        'topic': '_height',
        'not': '_not',
        'or': '_or',
        'instead': '_instead',
        'before_last': '_before_last',
        'together': '_at_once',
        'toward': '_toward',
        'diagonal': '_diagonal_word',
        'frame': '_frame_word',
    }
