"""Judges what was seen of MAVROS: its prefix, its rates, and PX4's safety parameters."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from voice_intent.doctor.findings import Finding
from voice_intent.flight import telemetry
from voice_intent.flight.px4_parameters import Px4Parameters
from voice_intent.language.replies import say

# What the bridge cannot do without, with its topic and the lowest rate that serves it well.
NEEDED_HZ: dict[type, tuple[str, float]] = {
    telemetry.State: ('state', 0.4),
    telemetry.ExtendedState: ('extended_state', 0.4),
    telemetry.Pose: ('local_position/pose', 4.0),
    telemetry.Velocity: ('local_position/velocity_local', 4.0),
    telemetry.Altitude: ('altitude', 0.4),
}
_STICKS_ALWAYS_WIN = {'COM_RC_OVERRIDE': 3}


@dataclass(frozen=True)
class Survey:
    # Where MAVROS was expected, and each place where one was found.
    prefix: str
    found_prefixes: Sequence[str]
    connected: bool
    # By the type of sample.
    rates_hz: Mapping[type, float]
    parameters: Mapping[str, float]


def judge(survey: Survey, ceiling_m: float) -> Iterator[Finding]:
    if survey.prefix not in survey.found_prefixes:
        cure = 'start it, and give it the same ROS_DOMAIN_ID'
        if survey.found_prefixes:
            found = ' or '.join(survey.found_prefixes)
            cure = f"set mavros_prefix to {found}, or give the vehicle's --namespace"
        yield Finding('mavros', 'failed', f'no MAVROS at {survey.prefix}; {cure}')
    elif not survey.connected:
        cure = "check its fcu_url, the cable and the port's baud rate"
        yield Finding('mavros', 'failed', f'{survey.prefix} has no link to PX4; {cure}')
    else:
        yield Finding('mavros', 'ok', f'{survey.prefix} is connected')
        yield from _judge_rates(survey.rates_hz)
        has_gps = telemetry.GlobalPosition in survey.rates_hz
        yield from _judge_parameters(survey.parameters, ceiling_m, has_gps=has_gps)


def _judge_rates(rates_hz: Mapping[type, float]) -> Iterator[Finding]:
    absent, slow = [], []
    for kind, (topic, needed_hz) in NEEDED_HZ.items():
        if not (rate_hz := rates_hz.get(kind, 0)):
            absent.append(topic)
        elif rate_hz < needed_hz:
            slow.append(f'{topic} at {rate_hz:.1f} Hz')
    if absent:
        cure = "wait for PX4's position estimate, and check MAVROS's list of plugins"
        yield Finding('rates', 'failed', f'nothing on {", ".join(absent)}; {cure}')
    if slow:
        cure = "the bridge will ask for more, but set the port's MAV_n_MODE to Onboard"
        yield Finding('rates', 'warning', f'{", ".join(slow)}; {cure}')
    if not (absent or slow):
        yield Finding('rates', 'ok', f'the pose comes at {rates_hz[telemetry.Pose]:.0f} Hz')


def _judge_parameters(
    values: Mapping[str, float], ceiling_m: float, *, has_gps: bool
) -> Iterator[Finding]:
    parameters = Px4Parameters(values)
    if not parameters.read:
        cure = "wait until MAVROS's param plugin has fetched them, then try again"
        yield Finding('px4', 'failed', f"PX4's parameters could not be read; {cure}")
        return
    grave = parameters.against_automatic_modes()
    reasons = [
        grave or parameters.against_offboard(can_hold=has_gps),
        # What would be found once the sticks are mended, so that one visit to PX4 is enough.
        Px4Parameters({**values, **_STICKS_ALWAYS_WIN}).against_offboard(can_hold=has_gps),
        parameters.against_low_battery(),
    ]
    findings = [
        Finding(
            'px4',
            'failed' if reason is grave else 'warning',
            say(f'flight.{reason.code}', 'en', **reason.figures),
        )
        for reason in filter(None, reasons)
    ]
    height_m = parameters.return_height_m(math.inf, hovering=False)
    if has_gps and height_m is not None and height_m > ceiling_m:
        words = say('flight.return_above_ceiling', 'en', height_m=height_m, limit_m=ceiling_m)
        findings.append(
            Finding('px4', 'warning', f'{words} Lower RTL_RETURN_ALT, or raise ceiling_m.')
        )
    yield from dict.fromkeys(findings) or [
        Finding('px4', 'ok', 'the sticks take over, and the failsafes are set')
    ]
