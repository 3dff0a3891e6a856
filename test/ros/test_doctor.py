import json
import os
import subprocess
import sys

from test.audio.virtual_air import plugged_in_air
from test.ros.harness import PATIENCE_S


def test_it_tries_real_devices_and_finds_a_stock_vehicles_unsafe_parameters(nodes, tmp_path):
    nodes.start('sim', px4_parameters='stock')
    (tmp_path / 'params.yaml').write_text(
        '/**/voice: {ros__parameters: '
        '{input: headset, model: whisper-base, speech_engine: espeak, language: en, '
        'muted_after_s: 0}}'
    )
    with plugged_in_air() as air:
        doctor = subprocess.run(
            [
                *(sys.executable, '-m', 'voice_intent.cli', 'doctor', '--json'),
                *('--namespace', nodes.namespace, '--timeout', str(PATIENCE_S)),
                *('--params-file', tmp_path / 'params.yaml'),
            ],
            env={**os.environ, **air.environment, 'ROS_DOMAIN_ID': str(nodes.domain_id)},
            capture_output=True,
            timeout=4 * PATIENCE_S,
        )
    findings = [json.loads(line) for line in doctor.stdout.splitlines()]
    results = {finding['check']: finding['result'] for finding in findings}
    # A starved simulator is slow, so its rates may earn a warning.
    assert results.pop('rates') != 'failed', findings
    checks = 'pydantic', 'libraries', 'ros', 'models', 'microphone', 'speaker', 'llm', 'mavros'
    assert results == {**dict.fromkeys(checks, 'ok'), 'px4': 'warning'}, findings
    assert 'COM_RC_OVERRIDE' in doctor.stdout.decode()
    assert doctor.returncode == 0
