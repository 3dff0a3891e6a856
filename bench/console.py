"""Time from pressing STOP in the page to the bridge, beside a bare WebSocket-to-topic relay.

Real Chromium presses the two buttons in turn while 20 viewers are connected to the console: first
with nothing else going on, then while a paired program floods the console on loopback.

python -m bench.console
"""

import argparse
import asyncio
import json
import multiprocessing
import os
import signal
import statistics
import tempfile
import time
import uuid
from contextlib import contextmanager, suppress
from random import Random
from urllib.parse import urlsplit

import rclpy
from std_msgs.msg import String
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import WebSocketException

from test.ros.console_browser import PHONE, chromium, open_console
from test.ros.harness import Probe, wait_until
from voice_intent import msg
from voice_intent.nodes import topics
from voice_intent.nodes.console_child import start_console
from voice_intent.nodes.local_nodes import LocalNodes

_SPAWN = multiprocessing.get_context('spawn')
_VIEWERS = 20
_FLOODING_CONNECTIONS = 8
_BARE_PAGE = """
<button id="stop" style="width: 200px; height: 100px">STOP</button>
<script>
  const socket = new WebSocket('ws://127.0.0.1:PORT');
  document.querySelector('#stop').onpointerdown = () => socket.send('stop');
</script>
"""
# Unix time in the page, to a tenth of a millisecond: its fine clock is set at a tick of the other.
_TIME_PRESSES = """() => {
  for (const start = Date.now(); Date.now() === start; );
  const offset = Date.now() - performance.now();
  addEventListener('pointerdown', () => (window.pressedAt = offset + performance.now()), true);
}"""


def relay(namespace, domain_id, ports):
    rclpy.init(args=[], domain_id=domain_id)
    node = rclpy.create_node('relay', namespace=namespace)
    stops = node.create_publisher(msg.Stop, topics.STOP, topics.RELIABLE)
    wait_until(lambda: stops.get_subscription_count() >= 3)

    async def pass_on(socket):
        with suppress(WebSocketException):
            async for _ in socket:
                stops.publish(msg.Stop(client_id='relay', trace_id=uuid.uuid4().hex))

    async def run():
        async with serve(pass_on, '127.0.0.1', 0, compression=None) as server:
            ports.put(server.sockets[0].getsockname()[1])
            await server.serve_forever()

    asyncio.run(run())


def open_socket(url, path, key):
    address = urlsplit(url)
    paired = {'Authorization': f'Bearer {address.query.removeprefix("token=")}'}
    uri = f'ws://{address.netloc}/{path}?key={key}'
    return connect(uri, additional_headers=paired, proxy=None, close_timeout=0.1)


async def view(url):
    """Take every message, and answer each state with a beat, as the page does."""
    key = uuid.uuid4()
    async with (
        open_socket(url, 'lifeline', key) as line,
        open_socket(url, 'session', key) as session,
    ):
        async for text in session:
            if token := json.loads(text).get('token'):
                await line.send(json.dumps({'type': 'beat', 'token': token, 'talking': False}))


async def flood(url):
    """Send utterances without a pause, and come straight back when cut off or refused."""
    key, words = uuid.uuid4(), json.dumps({'type': 'say', 'text': 'battery', 'token': None})
    while True:
        with suppress(WebSocketException, OSError):
            async with open_socket(url, 'session', key) as session:
                while True:
                    await session.send(words)
                    await asyncio.sleep(0)


def many(client, count, url):
    async def run():
        await asyncio.gather(*(client(url) for _ in range(count)))

    asyncio.run(run())


@contextmanager
def process(target, *arguments):
    child = _SPAWN.Process(target=target, args=arguments, daemon=True)
    child.start()
    try:
        yield
        assert child.is_alive(), f'{target.__name__} ended early'
    finally:
        child.kill()
        child.join()


class Stops:
    """When each stop was first on the topic, and when the bridge had dealt with it."""

    def __init__(self, probe):
        self.on_topic_s, self.in_bridge_s = {}, {}
        probe.node.create_subscription(msg.Stop, topics.STOP, self._seen, topics.RELIABLE)
        probe.node.create_subscription(String, topics.EVENTS, self._told, topics.RELIABLE)

    def press(self, page):
        before = len(self.on_topic_s)
        page.mouse.down()
        trace_id = wait_until(lambda: list(self.on_topic_s)[before:])[0]
        times_s = self.on_topic_s[trace_id], wait_until(lambda: self.in_bridge_s.get(trace_id))
        page.mouse.up()
        pressed_ms = page.evaluate('pressedAt')
        return [time_s * 1000 - pressed_ms for time_s in times_s]

    def _seen(self, stop):
        self.on_topic_s.setdefault(stop.trace_id, time.time())

    def _told(self, message):
        if (event := json.loads(message.data))['kind'] == 'stop':
            self.in_bridge_s.setdefault(event['trace_id'], event['unix_s'])


def measure(title, pages, stops, presses):
    random, times_ms = Random(0), {name: [] for name in pages}
    for _ in range(presses):
        for name, page in pages.items():
            time.sleep(random.uniform(0.15, 0.35))
            times_ms[name].append(stops.press(page))
    print(f'{title}: {presses} presses of each, load {os.getloadavg()[0]:.1f}')
    for index, end in enumerate(['on the topic', 'handled by the bridge']):
        medians_ms = []
        for name, pairs in times_ms.items():
            column = [pair[index] for pair in pairs]
            medians_ms.append(statistics.median(column))
            p95_ms = statistics.quantiles(column, n=20, method='inclusive')[-1]
            print(f'  {end}, {name}: median {medians_ms[-1]:.2f} ms, p95 {p95_ms:.2f} ms')
        print(f'  {end}, ratio of medians: {medians_ms[0] / medians_ms[1]:.2f}', flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('--presses', type=int, default=60)
    presses = parser.parse_args().presses
    # Unwind as for Ctrl-C, so that no flood is left running.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as state, LocalNodes() as nodes, Probe(nodes) as probe:
        os.environ['XDG_STATE_HOME'] = state
        nodes.start('sim')
        nodes.start('bridge', places_file='')
        nodes.start('intent')
        stops, statuses = Stops(probe), probe.collect(msg.Status, topics.STATUS, topics.BEST_EFFORT)
        url, ports = start_console(nodes), _SPAWN.Queue()
        with (
            process(relay, nodes.namespace, nodes.domain_id, ports),
            process(many, view, _VIEWERS, url),
            chromium() as browser,
        ):
            pages = {'console': open_console(browser, url), 'bare relay': browser.new_page(**PHONE)}
            pages['bare relay'].set_content(_BARE_PAGE.replace('PORT', str(ports.get(timeout=60))))
            pages['bare relay'].wait_for_function('socket.readyState === WebSocket.OPEN')
            for page in pages.values():
                page.evaluate(_TIME_PRESSES)
                page.hover('#stop')
            wait_until(lambda: statuses and len(statuses[-1].client_ids) > _VIEWERS)
            measure(f'{_VIEWERS} viewers', pages, stops, presses)
            with process(many, flood, _FLOODING_CONNECTIONS, url):
                time.sleep(3)
                measure(f'{_VIEWERS} viewers and a flood', pages, stops, presses)


if __name__ == '__main__':
    main()
