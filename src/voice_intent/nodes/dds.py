"""Suits ROS's default middleware to a link that loses packets."""

import os

from voice_intent.files import CONFIG_DIR


def resend_losses_quickly() -> None:
    """Call this before the process makes its first node. A user's own profile file is kept."""
    os.environ.setdefault('FASTRTPS_DEFAULT_PROFILES_FILE', str(CONFIG_DIR / 'fastdds.xml'))
