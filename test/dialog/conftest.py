import pytest

from test.dialog.helpers import Operator


@pytest.fixture(autouse=True)
def _private_folders(tmp_path, monkeypatch):
    monkeypatch.setenv('XDG_STATE_HOME', str(tmp_path / 'state'))
    monkeypatch.setenv('XDG_CACHE_HOME', str(tmp_path / 'cache'))
    monkeypatch.setenv('SESSION_TTL_SECONDS', '')


@pytest.fixture
def operator():
    with Operator() as speaking:
        yield speaking
