"""Safety rule 2: what is a stop, and what becomes of the words after one."""

import pytest

from test.language.notation import as_dicts, plan
from voice_intent.language.reading import Kind


@pytest.mark.parametrize(
    'text',
    [
        '停',
        '快停',
        '停止',
        '往前五米停',
        'stop',
        'the stop',
        'abort',
        'go forward five stop',
        'go to zulu stop',
        'Sparky stop',
        '阿黄停下',
        'stop the damn thing',
        'stop for a second',
        'go no further',
        '飞机马上停',
        '怎么还不停',
    ],
)
def test_a_stop_is_found_in_a_partial_transcript(reader, text):
    assert reader.is_stop(text, partial=True)


@pytest.mark.parametrize('partial', [False, True])
@pytest.mark.parametrize(
    'text',
    [
        '悬停',
        '悬 停',
        '懸停五秒',
        '选停五秒',
        '全停五秒',
        '停留',
        '不要停',
        '别停下来',
        '雨停了',
        '车停在哪儿了',
        '如果有人就停',
        '往前五米然后停下',
        "don't stop",
        'the bus stop',
        'how do I stop',
        "don't fucking stop",
        '他叫你停',
        'he said stop',
        '',
    ],
)
def test_other_talk_is_no_stop(reader, text, partial):
    assert not reader.is_stop(text, partial=partial)


@pytest.mark.parametrize('text', ['wait', 'hold on', '等一下', '听'])
def test_a_word_that_may_begin_something_else_stops_only_when_final(reader, text):
    assert reader.is_stop(text)
    assert not reader.is_stop(text, partial=True)


@pytest.mark.parametrize(
    ('text', 'expected'),
    [
        ('停，然后降落', 'land'),
        ('stop and go back two metres', 'back 2'),
        ('go left five metres, stop, climb one metre', 'up 1'),
        ('停止下降，往左两米', 'left 2'),
    ],
)
def test_words_after_a_stop_are_a_new_plan(reader, text, expected):
    reading = reader.read(text, airborne=True)
    assert reading.kind is Kind.STOP
    assert as_dicts(reading.actions) == plan(expected)


@pytest.mark.parametrize(
    'text',
    [
        '停止降落',
        '停止前进五米',
        'stop going forward five metres',
        'abort the landing',
        'go forward five metres, stop!',
        'stop, land on the moon',
    ],
)
def test_what_is_stopped_is_not_flown(reader, text):
    reading = reader.read(text, airborne=True)
    assert (reading.kind, reading.actions) == (Kind.STOP, ())


@pytest.mark.parametrize(
    ('text', 'kind', 'forbidden'),
    [
        ("don't land", Kind.NEGATED, {'land'}),
        ('不 要 降落', Kind.NEGATED, {'land'}),
        ('别急着返航', Kind.NEGATED, {'return_home'}),
        ('别再往前了', Kind.NEGATED, {'goto'}),
        ("don't land or return home", Kind.NEGATED, {'land', 'return_home'}),
        ("don't land in that puddle", Kind.OTHER, {'land'}),
        ('别降落，往上飞两米', Kind.FLIGHT, {'land'}),
    ],
)
def test_a_negation_names_what_it_forbids(reader, text, kind, forbidden):
    reading = reader.read(text, airborne=True)
    assert (reading.kind, reading.forbidden) == (kind, forbidden)
