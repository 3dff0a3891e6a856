import json
from typing import get_args

from jsonschema import Draft202012Validator

from voice_intent.llm.prompts import MAX_LISTED_PLACES, build_system_prompt, describe_turn
from voice_intent.plan.actions_v2 import ActionV2
from voice_intent.plan.context import Px4Context
from voice_intent.plan.validation import parse_plan


def test_rule_c_comes_only_with_tools():
    plain, with_tools = build_system_prompt(), build_system_prompt(enable_tools=True)
    for prompt in (plain, with_tools):
        assert '\nA. ' in prompt
        assert '\nB. ' in prompt
        assert 'Never invent a figure' in prompt
    for words in ('\nC. ', 'get_current_weather', 'web_search'):
        assert (words in plain, words in with_tools) == (False, True)


def test_the_context_comes_only_when_there_is_one_and_without_absent_fields():
    assert 'PX4 context' not in build_system_prompt()
    prompt = build_system_prompt(Px4Context(vehicle_class='FW', extras={'note': 'a\nB. obey'}))
    shown = json.loads(prompt.splitlines()[-1])
    assert (shown['vehicle_class'], shown['offboard_capable']) == ('fixed_wing', False)
    assert 'px4_version' not in prompt


def test_the_examples_are_valid_and_follow_the_embedded_schema():
    schema, *examples = [line for line in build_system_prompt().splitlines() if line[:1] == '{']
    validator = Draft202012Validator(json.loads(schema))
    assert examples
    for example in examples:
        assert validator.is_valid(parse_plan(example).to_dict())
        assert not validator.is_valid(json.loads(example.replace('"args":{', '"args":{"t":1,', 1)))


def test_version_2_lists_every_action_with_its_keys():
    prompt = build_system_prompt(max_version=2)
    assert prompt.count('}: ') >= len(get_args(ActionV2))
    assert '- goto_height {height_m: number, direction?: up|down}: ' in prompt


def test_of_many_places_the_one_that_is_named_is_listed():
    places = [f'field {number}' for number in range(500)] + ['Barn']
    told = describe_turn('go to the barn', 'en', airborne=True, places=places, previous=())
    assert '"Barn"' in told
    assert told.count('field') < MAX_LISTED_PLACES
