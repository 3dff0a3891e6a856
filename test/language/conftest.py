import pytest

from voice_intent.language.reader import Reader


@pytest.fixture(scope='session')
def reader():
    return Reader()
