"""The launch files, parameter files and generated pages must agree with the nodes."""

import re
from xml.etree import ElementTree

import pytest
import yaml

from script.generate import ROOT, SETTINGS, generated_files
from voice_intent.nodes.settings_models import parameters_of

LAUNCH_FILES = sorted((ROOT / 'launch').glob('*.xml'))
OUR_SHARE = '$(find-pkg-share voice_intent)/'


def parameter_names(node):
    return {parameter.name for parameter in parameters_of(SETTINGS[node])} | {'use_sim_time'}


def our_includes(launch):
    for include in launch.iter('include'):
        if include.get('file').startswith(OUR_SHARE):
            path = ROOT / include.get('file').removeprefix(OUR_SHARE)
            yield include, ElementTree.parse(path).getroot()


def arguments(launch):
    """Return a file's own arguments, and those of the files that it includes."""
    own = {argument.get('name') for argument in launch.findall('arg')}
    return own.union(*(arguments(included) for _, included in our_includes(launch)))


@pytest.mark.parametrize('path', LAUNCH_FILES, ids=lambda path: path.name)
def test_a_launch_file_names_only_what_exists(path):
    text, launch = path.read_text(), ElementTree.parse(path).getroot()
    for node in launch.iter('node'):
        name = node.get('exec').removesuffix('_node')
        given = {parameter.get('name') for parameter in node.findall('param[@name]')}
        assert given <= parameter_names(name)
    for include, included in our_includes(launch):
        assert {argument.get('name') for argument in include} <= arguments(included)
    kept = {keep.get('name') for keep in launch.iter('keep')}
    assert set(re.findall(r'\$\(var (\w+)\)', text)) <= arguments(launch) | kept
    assert all(argument.get('description') for argument in launch.findall('arg'))
    for shared in re.findall(re.escape(OUR_SHARE) + r'([\w./]+)', text):
        assert (ROOT / shared).is_file()


def test_every_node_gets_an_executable():
    [listed] = re.findall(r'foreach\(node IN ITEMS (.*)\)', (ROOT / 'CMakeLists.txt').read_text())
    modules = (ROOT / 'src/voice_intent/nodes').glob('*.py')
    runnable = {path.stem for path in modules if '\ndef main(' in path.read_text()}
    assert set(listed.split()) == set(SETTINGS) == runnable


@pytest.mark.parametrize('name', ['params', 'indoor', 'fleet'])
def test_a_shipped_parameter_file_is_valid(name):
    for pattern, section in yaml.safe_load((ROOT / f'config/{name}.yaml').read_bytes()).items():
        values = section['ros__parameters']
        nodes = SETTINGS if pattern == '/**' else [pattern.removeprefix('/**/')]
        assert set(values) <= set().union(*map(parameter_names, nodes))
        for node in nodes:
            if own := {key: values[key] for key in values.keys() & parameter_names(node)}:
                SETTINGS[node].model_validate(own)


def test_generated_files_are_current():
    stale = [name for name, text in generated_files().items() if (ROOT / name).read_text() != text]
    assert stale == [], 'run script/generate.py'
