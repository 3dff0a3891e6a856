import os
import tempfile

from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers
from hypothesis.internal.constants_ast import Constants

settings.register_profile(
    'seeded',
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile('seeded')
# Hypothesis also draws on constants from whichever of our modules are loaded, so a seeded test's
# examples would depend on the tests before it. There is no setting for this, hence the pin.
providers._get_local_constants = Constants

# A developer's own model and key must never be used by a test. Empty values also outrank a .env.
os.environ.update(MODEL_PROVIDER='', MODEL_API_BASE='', MODEL_API_KEY='', MODEL_NAME='')
os.environ.update(VISION_MODEL_PROVIDER='', VISION_MODEL_API_BASE='', VISION_MODEL_NAME='')
os.environ.update(WEATHER_API_BASE='off', GEOCODING_API_BASE='off', SEARCH_API_BASE='off')

# Nor may a test touch their places, sessions or flight records.
_state = tempfile.TemporaryDirectory()
os.environ['XDG_STATE_HOME'] = _state.name
