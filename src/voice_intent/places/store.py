"""The places file: GeoJSON, so that any map can show it, with a version of our own."""

import fcntl
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from voice_intent.errors import InputError, UserError
from voice_intent.files import state_dir
from voice_intent.flight.memory import place_key
from voice_intent.places.formats import MAX_PLACES, Place, places_in, read_document

FORMAT_VERSION = 1
_VERSION_KEY = 'voice_intent_places_version'


def default_places_file() -> Path:
    return state_dir() / 'places.geojson'


class PlaceStore:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser()

    def load(self) -> list[Place]:
        if not self.path.exists():
            return []
        document = read_document(self.path)
        version = document.get(_VERSION_KEY)
        if version is None:
            # Saving would drop whatever else the file holds.
            raise InputError(f'{self.path}: not a places file; use voice-intent places --import')
        if version != FORMAT_VERSION:
            raise InputError(f'{self.path}: has format {version}; upgrade voice_intent to read it')
        return places_in(document, self.path)

    def add(self, places: Iterable[Place]) -> None:
        """Store places, each in place of any of the same name."""
        with self._editing() as stored:
            stored.update((place_key(place.name), place) for place in places)
            if len(stored) > MAX_PLACES:
                raise UserError(f'{self.path}: would hold over {MAX_PLACES} places; forget some')

    def forget(self, name: str) -> None:
        with self._editing() as stored:
            if stored.pop(place_key(name), None) is None:
                raise UserError(f'no place is named "{name}"')

    @contextmanager
    def _editing(self) -> Iterator[dict[str, Place]]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            # Bridges and the command line may share the file.
            with Path(f'{self.path}.lock').open('w') as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                stored = {place_key(place.name): place for place in self.load()}
                yield stored
                self._write(stored.values())
        except OSError as error:
            raise UserError(f'{self.path}: cannot be saved: {error.strerror}') from None

    def _write(self, places: Iterable[Place]) -> None:
        features = [
            {
                'type': 'Feature',
                'properties': {'name': place.name},
                'geometry': {
                    'type': 'Point',
                    'coordinates': [place.longitude_deg, place.latitude_deg],
                },
            }
            for place in places
        ]
        document = {'type': 'FeatureCollection', _VERSION_KEY: FORMAT_VERSION, 'features': features}
        # The battery may be pulled at any moment, so the old file stays until the new one is whole.
        draft = Path(f'{self.path}.new')
        with draft.open('w', encoding='utf-8') as output:
            json.dump(document, output, ensure_ascii=False, indent=1)
            output.flush()
            os.fsync(output.fileno())
        draft.replace(self.path)
