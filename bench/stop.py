"""Time from a stop message to the first braking setpoint, beside a bare rclpy relay.

The real bridge flies the simulated vehicle in real time, first on an idle machine and then while
Whisper and llama.cpp are kept busy. Under that load it also measures the gaps in the setpoint
stream, and how far from its target each move ends by the vehicle's own estimate.

python -m bench.stop
"""

import argparse
import cmath
import math
import multiprocessing
import os
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count, pairwise
from random import Random

import rclpy

import voice_intent.nodes.mavros_types  # noqa: F401

# isort: split
from mavros_msgs.msg import PositionTarget

from bench.campaign.rig import plan_json
from test.llm.llama_server import LlamaServer
from test.ros.harness import Probe, wait_until
from voice_intent import msg
from voice_intent.files import CONFIG_DIR
from voice_intent.nodes import topics
from voice_intent.nodes.client import Client
from voice_intent.nodes.local_nodes import LocalNodes
from voice_intent.plan.schema import goto, takeoff

_SPAWN = multiprocessing.get_context('spawn')


def _relay(domain_id, namespace):
    """The least that any rclpy node could do about a stop."""
    rclpy.init(domain_id=domain_id)
    node = rclpy.create_node('relay', namespace=namespace)
    out = node.create_publisher(PositionTarget, 'relay/setpoint', topics.BEST_EFFORT)
    node.create_subscription(
        msg.Stop, 'relay/stop', lambda _: out.publish(PositionTarget()), topics.RELIABLE
    )
    rclpy.spin(node)


def _keep_recognising(model, done):
    from voice_intent.audio.recogniser import make_recogniser
    from voice_intent.audio.recordings import read_recording
    from voice_intent.language.reader import Reader

    recogniser = make_recogniser(model, Reader())
    samples = read_recording(CONFIG_DIR / 'demo/en.flac')
    while True:
        recogniser.hear(samples)
        done.value += 1


def _keep_asking(base, done):
    import httpx

    with httpx.Client(trust_env=False, timeout=None) as client:
        for number in count():
            messages = [{'role': 'user', 'content': f'Tell story number {number} about a drone.'}]
            request = {'messages': messages, 'max_tokens': 32}
            client.post(f'{base}/chat/completions', json=request).raise_for_status()
            done.value += 1


@contextmanager
def _process(target, *arguments, context=_SPAWN):
    process = context.Process(target=target, args=arguments, daemon=True)
    process.start()
    try:
        yield
    finally:
        process.kill()
        process.join()


class Trials:
    def __init__(self, probe, client):
        self._client, self._random = client, Random(0)
        self._flights = ThreadPoolExecutor(1)
        self._setpoints = self._arrivals(probe, 'mavros/setpoint_raw/local')
        self._relayed = self._arrivals(probe, 'relay/setpoint')
        self._stop = probe.publisher(msg.Stop, topics.STOP)
        self._stop_relay = probe.publisher(msg.Stop, 'relay/stop')
        wait_until(lambda: self._stop_relay.publish(msg.Stop()) or self._relayed)

    @staticmethod
    def _arrivals(probe, topic):
        """Return a list that fills with each setpoint's time of arrival and speed."""
        arrivals = []

        def keep(target):
            speed_m_s = math.hypot(target.velocity.x, target.velocity.y, target.velocity.z)
            arrivals.append((time.perf_counter(), speed_m_s))

        probe.node.create_subscription(PositionTarget, topic, keep, topics.BEST_EFFORT)
        return arrivals

    def _time_ms(self, publisher, arrivals):
        """Send a stop at no particular moment, and wait for a setpoint that stands still."""
        time.sleep(self._random.uniform(0.02, 0.07))
        seen, sent_s = len(arrivals), time.perf_counter()
        publisher.publish(msg.Stop())
        still_s = wait_until(lambda: [at_s for at_s, speed in arrivals[seen:] if not speed])
        return 1000 * (still_s[0] - sent_s)

    def stops_ms(self, trials):
        """Return the bridge's times and the relay's, taken in turns during the same moves."""
        bridge_ms, relay_ms = [], []
        for trial in range(trials):
            self._setpoints.clear()
            stop_count = self._client.status.token.stop_count
            move = plan_json(goto('local_ned', 10 if trial % 2 else -10))
            flight = self._flights.submit(self._client.fly, move)
            wait_until(lambda: self._setpoints and self._setpoints[-1][1])
            relay_ms.append(self._time_ms(self._stop_relay, self._relayed))
            bridge_ms.append(self._time_ms(self._stop, self._setpoints))
            assert flight.result().name == 'stopped'
            wait_until(lambda before=stop_count: self._client.status.token.stop_count > before)
        return bridge_ms, relay_ms

    def moves(self, trials):
        """Return the longest gap between setpoints in ms, and each move's error in metres."""
        gaps_ms, errors_m = [], []
        for _ in range(trials):
            wait_until(lambda: not self._client.status.moving)
            level_m = cmath.rect(self._random.uniform(2, 10), self._random.uniform(0, math.tau))
            move_m = level_m.real, level_m.imag, self._random.uniform(-1, 1)
            target = [at + by for at, by in zip(self._estimate(), move_m, strict=True)]
            self._setpoints.clear()
            assert self._client.fly(plan_json(goto('local_ned', *move_m))).name == 'completed'
            errors_m.append(math.dist(self._estimate(), target))
            gaps_ms += [1000 * (b[0] - a[0]) for a, b in pairwise(self._setpoints)]
        return max(gaps_ms), errors_m

    def _estimate(self):
        pose = self._client.status.pose
        return pose.north_m, pose.east_m, pose.down_m


def _report(condition, bridge_ms, relay_ms):
    for name, times_ms in (('bridge', bridge_ms), ('relay', relay_ms)):
        p99_ms = statistics.quantiles(times_ms, n=100, method='inclusive')[-1]
        print(
            f'{condition}, {name}: median {statistics.median(times_ms):.2f} ms, '
            f'99th percentile {p99_ms:.1f} ms, of {len(times_ms)}'
        )
    ratio = statistics.median(bridge_ms) / statistics.median(relay_ms)
    print(f'{condition}: {ratio:.2f} times the relay, at load {os.getloadavg()[0]:.1f}', flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('--idle-stops', type=int, default=50)
    parser.add_argument('--busy-stops', type=int, default=100)
    parser.add_argument('--moves', type=int, default=5)
    parser.add_argument('--model', default='whisper-base')
    args = parser.parse_args()

    # The relay is forked before ROS starts here, so that it has the same message libraries.
    fork = multiprocessing.get_context('fork')
    with LocalNodes() as nodes, _process(_relay, nodes.domain_id, nodes.namespace, context=fork):
        nodes.start('sim')
        nodes.start('bridge', use_sim_time=True, places_file='')
        with Probe(nodes) as probe, Client(nodes.namespace, domain_id=nodes.domain_id) as client:
            trials = Trials(probe, client)
            assert client.fly(plan_json(takeoff(5))).name == 'completed'
            _report('idle', *trials.stops_ms(args.idle_stops))
            heard, answered = _SPAWN.Value('i'), _SPAWN.Value('i')
            with (
                LlamaServer() as server,
                _process(_keep_recognising, args.model, heard),
                _process(_keep_asking, server.base, answered),
            ):
                wait_until(lambda: heard.value and answered.value)
                _report('busy', *trials.stops_ms(args.busy_stops))
                gap_ms, errors_m = trials.moves(args.moves)
            print(f'busy: {heard.value} recordings heard and {answered.value} answers meanwhile')
            print(f'busy: longest gap between setpoints {gap_ms:.0f} ms')
            print(
                f'busy: {len(errors_m)} moves ended at most {max(errors_m):.2f} m from the target'
            )


if __name__ == '__main__':
    main()
