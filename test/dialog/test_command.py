import io
import json
import socket

import pytest

from voice_intent.cli.__main__ import main


@pytest.fixture
def run(monkeypatch, capsys):
    def run_guide(*words, typed=b''):
        monkeypatch.setattr('sys.stdin', io.TextIOWrapper(io.BytesIO(typed)))
        monkeypatch.setattr('signal.signal', lambda *_: None)
        return main(['guide', *words]), *capsys.readouterr()

    return run_guide


def test_one_response_for_each_line_and_for_nothing_else(run):
    typed = '\ufeff已洗手\r\n\r\n包装异常\r\n已洗手'.encode()
    status, out, err = run('contact_lens', '--json', typed=typed)
    responses = [json.loads(line) for line in out.splitlines()]
    assert [(r['current_state'], r['progressed'], r['terminal']) for r in responses] == [
        ('OPEN_PACKAGE', True, False),
        ('OPEN_PACKAGE', False, False),
        ('ABORT', True, True),
        ('ABORT', False, True),
    ]
    assert status == 0
    assert '不是医疗建议' in err
    assert run('contact_lens', '--json')[:2] == (0, '')


def test_only_a_named_session_is_resumed(run):
    for words, step in [(['--session', 'a'], 'Airframe'), ([], 'Site')]:
        run('preflight', *words, typed=b'clear\n')
        assert run('preflight', '--language', 'en', *words)[2].startswith(step)


def test_listing_and_drawing(run):
    assert 'lost_link: Lost link procedure' in run()[1]
    assert '==>|"包装异常"|' in run('contact_lens', '--graph')[1]
    assert run('--graph', 'preflight')[1].startswith('flowchart TD')


@pytest.mark.parametrize(
    ('words', 'typed', 'cause'),
    [
        (['nothing'], b'', 'choose from compass_calibration'),
        (['missing.yaml'], b'', 'No such file'),
        (['--graph'], b'', 'name a guide'),
        (['preflight'], '完成'.encode('gbk'), 'not UTF-8'),
    ],
)
def test_bad_input_exits_with_2(run, words, typed, cause):
    status, out, err = run(*words, typed=typed)
    assert (status, out) == (2, '')
    assert cause in err


def test_a_port_in_use_is_one_line(run):
    with socket.create_server(('127.0.0.1', 0)) as taken:
        status, _, err = run('--serve', str(taken.getsockname()[1]))
    assert (status, err.count('\n')) == (1, 1)
    assert 'in use' in err
