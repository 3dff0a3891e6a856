import pytest

from test.assistant.helpers import Asker
from test.assistant.services import Services
from voice_intent.assistant import tools


@pytest.fixture
def services(monkeypatch):
    monkeypatch.setattr(tools, 'RETRY_PAUSE_S', 0)
    with Services() as running:
        yield running


@pytest.fixture
def asker(services):
    with Asker(services.environment) as asking:
        yield asking
