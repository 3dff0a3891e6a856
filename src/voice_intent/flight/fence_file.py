"""Reads the areas of a fence from GeoJSON or from a QGroundControl plan."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from voice_intent.errors import InputError
from voice_intent.files import read_json

# Finding a way home round the corners must not hold up the bridge.
MAX_CORNERS = 200
_CORNERS_OF_A_CIRCLE = 8

_Position = Annotated[list[Annotated[float, Field(allow_inf_nan=False)]], Field(min_length=2)]
_Ring = Annotated[list[_Position], Field(min_length=3)]
_Rings = Annotated[list[_Ring], Field(min_length=1)]
_Radius = Annotated[float, Field(gt=0, allow_inf_nan=False)]


@dataclass(frozen=True)
class Area:
    """An outline and its holes, as latitude and longitude. A circle has only its centre."""

    rings: list[list[tuple[float, float]]]
    keep_out: bool
    radius_m: float = 0.0
    one_of_several: bool = False  # it is enough to be inside another area instead


class _PlanPolygon(BaseModel):
    inclusion: bool
    polygon: _Ring


class _Circle(BaseModel):
    center: _Position
    radius: _Radius


class _PlanCircle(BaseModel):
    inclusion: bool
    circle: _Circle


class _PlanFence(BaseModel):
    polygons: list[_PlanPolygon] = []
    circles: list[_PlanCircle] = []


class _Properties(BaseModel):
    keep_out: bool = False
    radius_m: _Radius | None = None


def read_areas(path: Path) -> list[Area]:
    document = read_json(path)
    try:
        is_plan = isinstance(document, dict) and 'geoFence' in document
        areas = list(_from_plan(document['geoFence']) if is_plan else _from_geojson(document, {}))
    except ValidationError as error:
        raise InputError.from_validation(f'{path}: bad coordinates or properties', error) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f'{path}: {error}') from None
    if not areas:
        raise InputError(f'{path}: holds no fence; draw a polygon or a circle')
    corners = sum(
        _CORNERS_OF_A_CIRCLE if area.radius_m else sum(map(len, area.rings)) for area in areas
    )
    if corners > MAX_CORNERS:
        raise InputError(f'{path}: has {corners} corners; simplify it to {MAX_CORNERS}')
    return areas


def _from_plan(section: object) -> Iterator[Area]:
    fence = _PlanFence.model_validate(section)
    for polygon in fence.polygons:
        yield Area([[_place(*corner[:2]) for corner in polygon.polygon]], not polygon.inclusion)
    for circle in fence.circles:
        centre = _place(*circle.circle.center[:2])
        yield Area([[centre]], not circle.inclusion, circle.circle.radius)


def _from_geojson(item: Any, properties: Mapping[str, Any]) -> Iterator[Area]:
    kind = str(item.get('type')).lower() if isinstance(item, dict) else None
    if kind in ('featurecollection', 'geometrycollection'):
        members = item.get('features', item.get('geometries'))
        for member in TypeAdapter(list[Any]).validate_python(members):
            yield from _from_geojson(member, properties)
    elif kind == 'feature':
        given = TypeAdapter(dict[str, Any]).validate_python(item.get('properties') or {})
        # keep_out, keep-out, keepOut and "Keep out" must not differ by being ignored.
        spelled = {''.join(filter(str.isalpha, name.lower())): given[name] for name in given}
        known = {
            name: spelled[name.replace('_', '')]
            for name in _Properties.model_fields
            if name.replace('_', '') in spelled
        }
        yield from _from_geojson(item.get('geometry'), known)
    elif kind in ('polygon', 'multipolygon', 'point'):
        yield from _from_geometry(kind, item.get('coordinates'), _Properties(**properties))
    else:
        raise ValueError('a fence is GeoJSON polygons and points, or a QGroundControl plan')


def _from_geometry(kind: str, coordinates: object, properties: _Properties) -> Iterator[Area]:
    if kind == 'point':
        if properties.radius_m is None:
            raise ValueError('a point needs the property radius_m')
        centre = TypeAdapter(_Position).validate_python(coordinates)
        rings = [[_place(centre[1], centre[0])]]
        yield Area(rings, properties.keep_out, properties.radius_m, one_of_several=True)
        return
    polygons = [coordinates] if kind == 'polygon' else coordinates
    for outlines in TypeAdapter(list[_Rings]).validate_python(polygons):
        places = [[_place(corner[1], corner[0]) for corner in ring] for ring in outlines]
        yield Area(places, properties.keep_out, one_of_several=True)


def _place(latitude_deg: float, longitude_deg: float) -> tuple[float, float]:
    if abs(latitude_deg) >= 90 or abs(longitude_deg) > 180:
        raise ValueError(
            f'latitude {latitude_deg}, longitude {longitude_deg} is not on the earth; '
            'GeoJSON puts longitude first'
        )
    return latitude_deg, longitude_deg
