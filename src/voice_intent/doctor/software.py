"""Checks pydantic, ROS and the LLM. Each imports what it checks, which may be missing."""

import asyncio
import importlib
import os

from voice_intent.dependencies import old_pydantic_advice
from voice_intent.errors import UserError
from voice_intent.llm.factory import service_from_environment
from voice_intent.llm.service import LlmError, LlmService


def check_pydantic() -> str:
    version = importlib.import_module('pydantic').VERSION
    if version.startswith('1.'):
        raise UserError(old_pydantic_advice(version))
    return f'version {version}'


def check_ros() -> str:
    rclpy_utilities = importlib.import_module('rclpy.utilities')
    try:
        importlib.import_module('voice_intent.msg').Status.__class__.__import_type_support__()
    except ImportError:
        raise UserError(
            "this package's messages are not built; run colcon build and source the workspace, "
            'or run script/run once'
        ) from None
    standins = importlib.import_module('voice_intent.nodes.mavros_types').STANDINS_DIR
    is_real = str(standins) not in str(importlib.import_module('mavros_msgs').__file__)
    return ', '.join(
        [
            os.environ.get('ROS_DISTRO') or 'from wheels',
            rclpy_utilities.get_rmw_implementation_identifier(),
            f'domain {os.environ.get("ROS_DOMAIN_ID") or 0}',
            "MAVROS's own messages" if is_real else 'built-in MAVROS messages',
        ]
    )


def check_llm() -> str:
    service = service_from_environment()
    return asyncio.run(_ask(service)) if service else 'none is set, so the grammar works alone'


async def _ask(service: LlmService) -> str:
    try:
        _, seconds = await service.chat([{'role': 'user', 'content': 'Say OK.'}], 'doctor', '1')
    except LlmError as error:
        if error.model_down:
            raise UserError(
                f'{error}; check MODEL_API_BASE, MODEL_API_KEY and MODEL_NAME'
            ) from None
        return 'it answers'
    finally:
        await service.shutdown()
    return f'it answered in {seconds:.1f} s'
