"""The targets for understanding, on every set of sentences in test/data/sentences."""

import json
from pathlib import Path

import pytest
from pydantic import TypeAdapter

from test.language.notation import as_dicts, near
from voice_intent.language.reading import Kind
from voice_intent.plan.schema import Action

ACTIONS = TypeAdapter(list[Action])
SETS = sorted((Path(__file__).parents[1] / 'data' / 'sentences').glob('*.jsonl'))


@pytest.fixture(params=SETS, ids=lambda path: path.stem, scope='module')
def results(request, reader):
    rows = map(json.loads, request.param.read_text(encoding='utf-8').splitlines())
    return [(row, read(reader, row)) for row in rows]


def read(reader, row):
    return reader.read(
        row['text'],
        airborne=row['state'] == 'air',
        places=row.get('places', ()),
        previous=ACTIONS.validate_python(row.get('previous', [])),
    )


def test_no_sentence_yields_a_wrong_plan(results):
    wrong = [
        row['text']
        for row, reading in results
        if reading.kind is Kind.FLIGHT and as_dicts(reading.actions) != near(row.get('actions', []))
    ]
    assert wrong == []


def test_nearly_all_commands_yield_a_plan(results):
    commands = [(row, reading) for row, reading in results if row['expect'] == 'flight']
    missed = [row['text'] for row, reading in commands if reading.kind is not Kind.FLIGHT]
    assert commands
    assert len(missed) <= 0.05 * len(commands), missed


def test_stops_and_only_stops_are_stops(results, reader):
    for row, reading in results:
        assert (reading.kind is Kind.STOP) == (row['expect'] == 'stop'), row['text']
        assert reader.is_stop(row['text']) == (row['expect'] == 'stop'), row['text']
