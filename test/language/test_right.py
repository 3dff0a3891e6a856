"""A filler that begins with "right" must never swallow the direction."""

import pytest

from voice_intent.language.reading import Kind
from voice_intent.plan.schema import LAND, goto, takeoff


@pytest.mark.parametrize('filler', ['then', 'now then', 'there then', 'here and', 'quick then'])
def test_a_move_with_no_distance_is_asked_about(reader, filler):
    assert reader.read(f'go right {filler} land', airborne=True).kind is Kind.QUESTION


def test_a_move_that_ends_in_right_keeps_its_direction(reader):
    reading = reader.read('go 3 metres right then land', airborne=True)
    assert reading.actions == (goto('body_ned', y=3), LAND)


def test_the_idiom_opens_a_sentence_and_is_confirmed(reader):
    reading = reader.read('Right then, take off to 3 metres', airborne=False)
    assert (reading.actions, reading.repaired) == ((takeoff(3),), True)
