import socket
from dataclasses import replace

import pydantic
import pytest

from voice_intent.audio.settings import VoiceSettings
from voice_intent.doctor import software, sound
from voice_intent.doctor.findings import guarded
from voice_intent.doctor.parameter_file import read_settings
from voice_intent.doctor.vehicle import NEEDED_HZ, Survey, judge
from voice_intent.errors import InputError
from voice_intent.flight.telemetry import Altitude, Pose

SAFE = {'COM_RC_OVERRIDE': 3, 'COM_OBL_RC_ACT': 5, 'COM_LOW_BAT_ACT': 3}
RATES_HZ = dict.fromkeys(NEEDED_HZ, 30.0)
SOUND = Survey('/mavros', ['/mavros'], True, RATES_HZ, SAFE)


def test_a_sound_vehicle_passes_every_check():
    assert [finding[:2] for finding in judge(SOUND)] == [
        ('mavros', 'ok'),
        ('rates', 'ok'),
        ('px4', 'ok'),
    ]


@pytest.mark.parametrize(
    ('change', 'result', 'cure'),
    [
        ({'found_prefixes': []}, 'failed', 'ROS_DOMAIN_ID'),
        ({'found_prefixes': ['/uav1/mavros']}, 'failed', 'set mavros_prefix to /uav1/mavros'),
        ({'connected': False}, 'failed', 'fcu_url'),
        ({'rates_hz': RATES_HZ | {Pose: 1.0}}, 'warning', 'Onboard'),
        ({'rates_hz': RATES_HZ | {Altitude: 0}}, 'failed', 'nothing on altitude'),
        ({'parameters': {}}, 'failed', 'param plugin'),
        ({'parameters': SAFE | {'COM_RC_OVERRIDE': 2}}, 'failed', 'COM_RC_OVERRIDE to 3'),
        ({'parameters': SAFE | {'COM_RC_OVERRIDE': 1}}, 'warning', 'COM_RC_OVERRIDE to 3'),
        ({'parameters': SAFE | {'COM_OBL_RC_ACT': 0}}, 'warning', 'COM_OBL_RC_ACT to 5'),
        ({'parameters': SAFE | {'COM_LOW_BAT_ACT': 0}}, 'warning', 'COM_LOW_BAT_ACT'),
    ],
)
def test_each_fault_of_a_vehicle_gets_its_cure(change, result, cure):
    (finding,) = (found for found in judge(replace(SOUND, **change)) if found.result != 'ok')
    assert finding.result == result
    assert cure in finding.detail


def failure(check):
    (finding,) = guarded('check', check)
    assert finding.result == 'failed'
    return finding.detail


def test_an_old_pydantic_gets_its_cure(monkeypatch):
    monkeypatch.setattr(pydantic, 'VERSION', '1.10.14')
    assert 'virtual environment' in failure(software.check_pydantic)


def test_an_unreachable_llm_gets_its_cure(monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(('127.0.0.1', 0))
        monkeypatch.setenv('MODEL_API_BASE', f'http://127.0.0.1:{deaf.getsockname()[1]}/v1')
        monkeypatch.setenv('MODEL_NAME', 'any')
        assert 'MODEL_API_BASE' in failure(software.check_llm)


def test_missing_models_and_voices_get_the_command_that_fetches_them(tmp_path, monkeypatch):
    monkeypatch.setenv('XDG_CACHE_HOME', str(tmp_path))
    settings = VoiceSettings(language='en')
    assert failure(lambda: sound.check_models(settings)).endswith('models vosk-en')
    assert failure(lambda: sound.check_speaker(settings)).endswith('models en_US-ljspeech-medium')


def test_a_node_gets_the_parameters_for_all_and_its_own(tmp_path):
    path = tmp_path / 'params.yaml'
    path.write_bytes(
        b'\xef\xbb\xbf/**:\r\n  ros__parameters: {language: en, ceiling_m: 5}\r\n'
        b'drone1:\r\n  voice:\r\n    ros__parameters: {input: usb}\r\n'
        b'/**/intent:\r\n  ros__parameters: {language: zh}\r\n'
    )
    assert read_settings(path, 'voice', VoiceSettings) == VoiceSettings(language='en', input='usb')


@pytest.mark.parametrize(
    ('text', 'cause'),
    [
        ('', 'not a ROS parameter file'),
        ('[', 'not a ROS parameter file'),
        ('input: usb', 'not a ROS parameter file'),
        ('voice: {ros__parameters: {end_wait_s: 99}}', 'end_wait_s'),
    ],
)
def test_a_bad_parameter_file_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / 'params.yaml').write_text(text)
    with pytest.raises(InputError, match=cause):
        read_settings(tmp_path / 'params.yaml', 'voice', VoiceSettings)
