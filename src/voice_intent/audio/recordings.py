"""Reads audio files: WAV, FLAC, Ogg or MP3, at any rate and with any number of channels."""

from pathlib import Path

import numpy as np
import soundfile
import soxr

from voice_intent.audio.recogniser import SAMPLE_RATE_HZ, Samples
from voice_intent.errors import InputError

MAX_RECORDING_S = 600
_BLOCK_FRAMES = 65_536


def read_recording(path: Path) -> Samples:
    """Return a file's audio as the recognisers take it."""
    try:
        with path.expanduser().open('rb') as stream, soundfile.SoundFile(stream) as sound:
            if sound.frames > MAX_RECORDING_S * sound.samplerate:
                raise InputError(
                    f'{path}: longer than {MAX_RECORDING_S // 60} minutes; '
                    'cut it into one file for each command'
                )
            return _mono(sound)
    except OSError as error:
        raise InputError(f'{path}: {error.strerror}') from None
    except soundfile.LibsndfileError:
        raise InputError(f'{path}: damaged, or not WAV, FLAC, Ogg or MP3 audio') from None


def _mono(sound: soundfile.SoundFile) -> Samples:
    # Block by block, so that a long file at a high rate is never held whole.
    resampler = soxr.ResampleStream(sound.samplerate, SAMPLE_RATE_HZ, 1)
    blocks = []
    while len(block := sound.read(_BLOCK_FRAMES, dtype='float32', always_2d=True)):
        blocks.append(resampler.resample_chunk(np.nan_to_num(block, posinf=0, neginf=0).mean(1)))
    blocks.append(resampler.resample_chunk(np.zeros(0, np.float32), last=True))
    return np.concatenate(blocks)
