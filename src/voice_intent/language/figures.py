"""Tokens to steps, for sentences with a turn, an orbit, a shape, a speed, a place or a repeat.

Their parts come in any order. A part that comes before its verb opens a step with no kind, which
the verb then takes over.
"""

from dataclasses import replace
from typing import ClassVar

from voice_intent.language.clauses import Clauses, Handlers
from voice_intent.language.steps import (
    COMPASS,
    FIGURES,
    SHAPES,
    SIDES,
    TRAVELLING,
    USUAL_SPEED,
    Step,
    UnreadableError,
)
from voice_intent.language.tokens import LINKS, Token

_PARTS = frozenset({'angle', 'count', 'size', 'rotation', 'spot', 'speed', 'pace'})
_HEADS = frozenset({'turn', 'face', 'orbit', 'shape', 'mark', 'again', 'act'})
FIGURE_TAGS = _PARTS | _HEADS | {'lasting', 'set_speed', 'cross'}
_BEGINS_MOVE = frozenset({'move', 'motion', 'toward', 'direction', 'to', 'orbit', 'rotation'})
_FIGURE_OF = ('length', 'number')


class Figures(Clauses):
    """`Clauses`, and the parts that only figures have."""

    def __init__(self, words: list[Token]) -> None:
        self._lasting = False
        super().__init__(_with_sizes_named(words))
        if self._lasting:
            self._make_speed_last()

    def _open(self) -> Step | None:
        """Return the figure that is still being described."""
        step = self._current(over_pause=True)
        return step if step and step.kind in FIGURES else None

    def _loose(self) -> Step | None:
        """Return the step that has parts or a bare "fly", but no kind of its own yet."""
        step = self._current(over_pause=True)
        return step if step and step.kind in ('', 'goto') and not step.directions else None

    def _holder(self, *kinds: str) -> Step:
        """Return the step that a part belongs to, which is a new one unless it is of `kinds`."""
        self._preposition = ''
        step = self._open()
        step = (step if step and step.kind in kinds else self._loose()) or self._begin('')
        self.link = ''
        return step

    def _refuse_place(self) -> None:
        if self._neighbour(0).tag not in _PARTS:
            super()._refuse_place()

    def _head(self, word: Token) -> None:
        kind = word.value if word.tag == 'shape' else word.tag
        self._preposition = ''
        step = self._current(over_pause=True)
        merged = step and _merged_kind(step, kind, word, self.link, self._neighbour(1))
        if step and merged:
            # In "turn right to heading 090", the figure is no angle to turn by.
            step.option = 'heading' if kind == 'face' else step.option
            step.kind, self.link = merged, ''
        else:
            step = self._loose() or self._begin(kind)
            step.kind, self.link = kind, ''
            if kind == 'orbit' and step.option != 'radius':
                # "A five metre circle" may be that wide, or twice as wide.
                step.amount, step.measure = None, ''
        step.has_verb = True
        if kind in ('turn', 'face') and self._neighbour(-1).tag == 'pace':
            step.parts.clear()
        if word.tag == 'turn' and word.value:
            step.amount, step.measure = float(word.value), 'angle'
        elif word.tag == 'again':
            step.option = 'more' if self._neighbour(-1).value == 'more' else word.value

    def _act(self, word: Token) -> None:
        self._close_preposition()
        kind, _, option = word.value.partition(',')
        step = self._loose() or self._begin(kind)
        step.kind, step.option, self.link = kind, option, ''

    def _action(self, word: Token) -> None:
        if word.tag == 'stop' and word.value == 'mission':
            self._act(replace(word, value='mission,pause'))
        else:
            super()._action(word)
            if self._neighbour(-1).tag == 'pace':
                self.steps[-1].parts.clear()

    def _move(self, word: Token) -> None:
        step = self._open()
        follows = self._neighbour(1).tag
        has_part_after = follows in _PARTS | {'shape', 'orbit', 'article'} and follows != 'spot'
        if step and (has_part_after or follows in LINKS) and step.kind != 'turn':
            self.link, step.option = '', step.option.replace('setting', '')
        elif follows == 'count' and 'laps' not in self._neighbour(1).value:
            # 做三遍.
            self._begin('again').has_verb = True
        elif (step := self._loose()) and not step.has_amount:
            step.kind, step.has_verb, self.link = 'goto', True, ''
        else:
            super()._move(word)

    def _direction(self, word: Token) -> None:
        step = self._open()
        named = word.value.split(',')
        follows = self._neighbour(1).tag
        if not (step and step.kind in ('turn', 'face') and word.tag == 'direction') or (
            step.has_amount and follows in ('length', 'move', 'number')
        ):
            super()._direction(word)
        elif set(named) <= COMPASS and follows != 'length' and not step.has_amount:
            if step.axes and set(step.directions) <= SIDES:
                step.directions = []
            step.kind, self.link, self._preposition = 'face', '', ''
            step.directions += named
        elif word.value in SIDES and not (step.directions or step.rotation):
            step.directions, self.link, self._preposition = named, '', ''
        else:
            super()._direction(word)

    def _amount(self, word: Token) -> None:
        step = self._open()
        if step is None or word.tag == 'time' or step.has_amount:
            super()._amount(word)
        elif step.kind in ('turn', 'face'):
            if word.tag == 'length':
                raise UnreadableError
            self._angle(word)
        elif step.kind in ('orbit', 'square', 'survey') and word.tag == 'length':
            step.amount, step.measure, self.link, self._preposition = word.amount, word.tag, '', ''
            step.guessed |= step.kind != 'square'
        else:
            super()._amount(word)

    def _angle(self, word: Token) -> None:
        is_heading = self._preposition == 'to'
        is_extent = self._neighbour(-1).value == 'extent'
        last = self._current()
        if last and last.kind == 'goto' and set(last.directions) <= SIDES and not last.has_amount:
            # "Right ninety degrees" is a turn, but "roll right ten degrees" is not.
            is_named = 'turn' in (self._neighbour(1).tag, self._neighbour(2).tag)
            if last.has_verb and not is_named:
                raise UnreadableError
            last.kind, last.has_verb = 'turn', False
        step = self._holder('turn', 'face')
        if step.has_amount and step.amount != word.amount:
            raise UnreadableError
        if is_heading:
            step.kind, step.option = 'face', 'heading'
        elif is_extent:
            step.kind = 'turn'
        step.amount, step.wants_amount = word.amount, word.amount is None
        step.measure = '' if word.tag == 'vague' else 'angle'

    def _rotation(self, word: Token) -> None:
        step = self._open()
        kinds = () if step and step.rotation else ('turn', 'orbit', *SHAPES)
        step = self._holder(*kinds)
        step.rotation = word.value

    def _count(self, word: Token) -> None:
        unit = word.value
        # "Twice" has its figure in its value.
        count = float(unit) if unit.isdigit() else word.amount
        step = self._open() or self._loose()
        if count is None:
            raise UnreadableError
        if 'laps' in unit and step and step.kind == 'turn':
            self._angle(Token('angle', '', '', amount=360 * count))
        elif 'laps' in unit or (step and step.kind in ('orbit', '', *SHAPES)):
            self._set(self._holder('orbit', *SHAPES), 'laps', count)
        else:
            if not (step and step.kind == 'again' and not step.has_amount):
                step = self._begin('again')
            step.amount, step.measure, self.link, self._preposition = count, 'count', '', ''
            if 'more' in unit or self._neighbour(-1).value == 'more':
                step.option = 'more'
            # "Repeat three times" may be three in all, or three more.
            step.guessed |= step.has_verb and len(self.steps) > 1 and not step.option
            # In "up two and down two twice" the count may cover one step or both.
            step.guessed |= not step.link and len(self.steps) > 2

    def _size(self, word: Token) -> None:
        if word.value == 'speed':
            raise UnreadableError
        step = self._holder('orbit', 'turn', 'goto_place', *SHAPES)
        if word.value in ('wide', 'spacing'):
            self._set(step, word.value, word.amount)
            return
        if step.kind == 'turn' and step.amount and word.value != 'long':
            # 转两圈，半径五米.
            step.parts['laps'], step.measure = step.amount / 360, ''
        if step.has_amount:
            raise UnreadableError
        halved = word.value == 'diameter' and word.amount is not None
        step.amount = word.amount / 2 if halved and word.amount else word.amount
        step.measure = 'length'
        if word.value in ('radius', 'diameter'):
            step.option = 'radius'
            step.kind = 'orbit' if step.kind in ('turn', 'goto_place') else step.kind

    @staticmethod
    def _set(step: Step, part: str, figure: float | None) -> None:
        if step.parts.setdefault(part, figure) != figure:
            raise UnreadableError

    def _spot(self, word: Token) -> None:
        place = word.value or word.text
        lead = self._neighbour(-1).tag
        last = self._current()
        if last and last.kind in ('land', 'hover', 'hold') and self._preposition in ('at', 'to'):
            # "Land at alpha" goes there first.
            if last.negated or last.order or last.link in ('correct', 'retract'):
                raise UnreadableError
            self.steps.insert(-1, Step('goto_place', last.link, place=place))
            last.link, self._preposition = 'then', ''
            return
        step = self._open()
        if step and step.place:
            self._preposition = ''
            step = self._begin('')
        else:
            step = self._holder('orbit', 'turn', 'face', 'mark')
        step.place = place
        if step.kind == 'turn':
            step.kind = 'face'
        elif step.kind in ('', 'goto'):
            # With no verb, a name is a goal only in "go to alpha, then bravo".
            goes_on = len(self.steps) > 1 and self.steps[-2].kind == 'goto_place'
            if lead == 'then' and not goes_on:
                raise UnreadableError
            is_setting = lead in ('at', 'toward') and not step.has_verb
            step.kind, step.option = 'goto_place', 'setting' if is_setting else ''

    def _speed(self, word: Token) -> None:
        if self._neighbour(-1).value == 'extent':
            # "Speed up by 2 m/s" names a change, and the present speed is not known here.
            raise UnreadableError
        step = self._current(over_pause=True)
        leads = self._neighbour(1).tag in _BEGINS_MOVE and not (step and step.kind == 'speed')
        is_whole = step and (step.has_amount or step.place)
        if step and step.kind in ('speed', '', *TRAVELLING) and not (leads and is_whole):
            self.link = ''
        elif step and not leads and word.tag == 'pace':
            # A landing, a takeoff and a turn are always gentle.
            return
        elif step and not leads and not self.link:
            raise UnreadableError
        else:
            step = self._begin('')
        self._preposition = ''
        self._set(step, 'speed', float(word.value) if word.tag == 'pace' else word.amount)

    def _set_speed(self, word: Token) -> None:
        step = self._begin('speed')
        if word.value == 'usual':
            step.parts['speed'] = USUAL_SPEED

    def _lasting_word(self, word: Token) -> None:
        self._lasting = True

    def _make_speed_last(self) -> None:
        """Apply "from now on" to the sentence's one speed."""
        paced = [index for index, step in enumerate(self.steps) if 'speed' in step.parts]
        if len(paced) != 1:
            raise UnreadableError
        step = self.steps[paced[0]]
        if step.directions or step.kind not in ('', 'goto', 'speed'):
            lasting = Step('speed', step.link, parts={'speed': step.parts.pop('speed')})
            lasting.negated, step.link = step.negated, 'then'
            self.steps.insert(paced[0], lasting)

    def _toward(self, word: Token) -> None:
        if self._neighbour(1).tag != 'spot':
            super()._toward(word)

    def _lap(self, word: Token) -> None:
        """Take the 圈 of 绕一个半径四米的圈 as the orbit's name."""
        if 'laps' in word.value:
            self._head(Token('orbit', '', word.text))
        else:
            self._unit(word)

    def _article(self, word: Token) -> None:
        if self._neighbour(1).tag not in FIGURE_TAGS | {'length'}:
            raise UnreadableError

    _HANDLERS: ClassVar[Handlers] = {
        **Clauses._HANDLERS,
        **dict.fromkeys(_HEADS, '_head'),
        **dict.fromkeys(('speed', 'pace'), '_speed'),
        'act': '_act',
        'angle': '_angle',
        'rotation': '_rotation',
        'count': '_count',
        'size': '_size',
        'spot': '_spot',
        'set_speed': '_set_speed',
        'lasting': '_lasting_word',
        'article': '_article',
        'unit': '_lap',
    }


def _merged_kind(step: Step, kind: str, word: Token, link: str, following: Token) -> str:
    """Return the kind that `step` has once it takes another verb, or '' if it does not."""
    pair = {step.kind, kind}
    if pair <= SHAPES and pair & {'survey', 'area'}:
        return next(name for name in ('survey', 'square', 'rectangle', 'area') if name in pair)
    if step.kind == 'goto_place' and word.value == 'centre':
        return 'orbit'
    if step.kind == 'orbit' and kind in ('orbit', 'turn'):
        # In 围着塔转三圈 the "turn" only counts laps.
        has_laps = 'laps' in step.parts
        counts_laps = 'laps' in following.value and not has_laps
        return 'orbit' if (counts_laps if kind == 'turn' else not (link and has_laps)) else ''
    if link:
        return ''
    if step.kind == 'goto' and kind == 'turn' and step.directions and not step.has_amount:
        # 向左转, 向北转.
        return 'face' if set(step.directions) <= COMPASS else 'turn'
    if pair <= {'turn', 'face'}:
        has_goal = step.place or (step.directions and set(step.directions) <= COMPASS)
        if has_goal:
            return 'face' if kind == 'turn' and not word.value else ''
        return '' if step.has_verb and step.has_amount else kind
    return kind if pair == {'again'} else ''


def _with_sizes_named(words: list[Token]) -> list[Token]:
    """Make one `size` token of "a radius of 5 m", 十米长, and each half of "10 by 5 metres"."""
    named: list[Token] = []
    index = 0
    while index < len(words):
        word = words[index]
        rest = words[index + 1 : index + 5]
        skipped = 1 if rest and rest[0].tag in ('to', 'by', 'at') else 0
        ahead = [*(token.tag for token in rest[skipped:]), '', '', '']
        last = named[-1] if named else None
        is_by = word.tag == 'cross' or (word.tag == 'by' and word.value == 'extent')
        if is_by and last and last.tag in _FIGURE_OF and rest and rest[0].tag in _FIGURE_OF:
            named[-1:] = _sides(last, rest[0])
            index += 1
        elif word.tag == 'and' and 'size' in ahead[:2] and last and last.tag in ('size', 'count'):
            named.append(replace(word, tag='pause'))
        elif word.tag != 'size' or word.amount is not None:
            named.append(word)
        elif word.value == 'speed':
            if ahead[0] in ('speed', 'pace', *_FIGURE_OF):
                given = rest[skipped]
                named.append(given if given.tag == 'pace' else _as_speed(given))
                index += skipped + 1
            elif not (last and last.tag in ('speed', 'pace')):
                named.append(word)
        elif ahead[0] in _FIGURE_OF and not _names_last(last, ahead):
            given = rest[skipped]
            named.append(Token('size', word.value, given.text, amount=given.amount))
            index += skipped + 1
        elif last and last.tag in _FIGURE_OF:
            named[-1] = Token('size', word.value, last.text, amount=last.amount)
        else:
            named.append(word)
        index += 1
    return named


def _names_last(last: Token | None, ahead: list[str]) -> bool:
    """Tell "10 m long 5 m wide" from "10 m spacing 2 m" by what follows the next length."""
    return last is not None and last.tag in _FIGURE_OF and ahead[1] in ('size', 'orbit', 'shape')


def _as_speed(token: Token) -> Token:
    if token.tag == 'length' and not token.value.startswith('length,1,'):
        raise UnreadableError
    return replace(token, tag='speed')


def _sides(first: Token, second: Token) -> list[Token]:
    # In "10 by 5 feet" the one unit serves both.
    scale = float(second.value.split(',')[1]) if first.tag != second.tag == 'length' else 1
    if first.tag != second.tag == 'number' and not first.value.startswith('length,1'):
        raise UnreadableError
    long_m = None if first.amount is None else first.amount * scale
    return [
        Token('size', 'long', first.text, amount=long_m),
        Token('size', 'wide', second.text, amount=second.amount),
    ]
