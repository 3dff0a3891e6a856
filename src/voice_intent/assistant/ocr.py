"""Reads the text of a picture with RapidOCR. Only a worker imports this."""

from functools import cache
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from voice_intent.assistant.imaging import Slice, as_jpeg, prepare, slices
from voice_intent.assistant.media import Picture, Sighting

MIN_CONFIDENCE = 0.7
# RapidOCR enlarges a thinner image until it is this thick, whatever that does to its length.
_MIN_SIDE_PIXELS = 64


def look(picture: Picture, for_model: bool) -> Sighting:
    pieces = slices(prepare(picture))
    return Sighting(
        tuple(line for piece in pieces for line in _lines(piece)),
        tuple(as_jpeg(piece.image) for piece in pieces if for_model),
    )


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            'Global.log_level': 'error',
            'Global.text_score': MIN_CONFIDENCE,
            'Det.limit_type': 'max',
            # One thread leaves the other cores to the bridge and the recogniser.
            'EngineConfig.onnxruntime.intra_op_num_threads': 1,
            'EngineConfig.onnxruntime.inter_op_num_threads': 1,
        }
    )


def _lines(piece: Slice) -> list[str]:
    found = _engine()(_padded(piece.image))
    if found.txts is None:
        return []
    first_row, end_row = piece.own_rows
    lines: list[str] = []
    line_bottom = -np.inf
    for text, box in zip(found.txts, found.boxes, strict=True):
        middle = box[:, 1].mean()
        if first_row <= middle < end_row:
            # The boxes come in reading order, and those side by side make one line.
            if middle < line_bottom:
                lines[-1] += f' {text}'
            else:
                lines.append(text)
                line_bottom = box[:, 1].max()
    return lines


def _padded(image: Image.Image) -> Image.Image:
    right, bottom = (max(0, _MIN_SIDE_PIXELS - side) for side in image.size)
    return ImageOps.expand(image, (0, 0, right, bottom), 'white')
