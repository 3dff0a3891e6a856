"""Real nodes in real processes, and a probe in the test's own process to talk to them."""

import threading
import time

import rclpy
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions

from voice_intent.nodes import topics

PATIENCE_S = 60.0


def wait_until(condition, timeout_s=PATIENCE_S):
    """Return the condition's first true value."""
    deadline_s = time.monotonic() + timeout_s
    while not (value := condition()):
        assert time.monotonic() < deadline_s, f'still false after {timeout_s} s'
        time.sleep(0.01)
    return value


class Probe:
    """A node that spins in the background, in the domain and namespace of some `LocalNodes`."""

    def __init__(self, nodes):
        self._context = rclpy.Context()
        rclpy.init(
            args=[],
            context=self._context,
            domain_id=nodes.domain_id,
            signal_handler_options=SignalHandlerOptions.NO,
        )
        self.node = rclpy.create_node('probe', namespace=nodes.namespace, context=self._context)
        self._closing = threading.Event()
        self._spinner = threading.Thread(target=self._spin, daemon=True)

    def __enter__(self):
        self._spinner.start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._spinner.join()
        self.node.destroy_node()
        self._context.shutdown()

    def collect(self, message_type, topic, qos=topics.RELIABLE):
        """Return a list that fills with the topic's messages."""
        messages = []
        self.node.create_subscription(message_type, topic, messages.append, qos)
        return messages

    def publisher(self, message_type, topic, qos=topics.RELIABLE, subscribers=1):
        """Return a publisher, once that many subscribers have been discovered."""
        publisher = self.node.create_publisher(message_type, topic, qos)
        wait_until(lambda: publisher.get_subscription_count() >= subscribers)
        return publisher

    def call(self, service_type, name, request):
        client = self.node.create_client(service_type, name)
        wait_until(client.service_is_ready)
        future = client.call_async(request)
        wait_until(future.done)
        return future.result()

    def _spin(self):
        executor = SingleThreadedExecutor(context=self._context)
        executor.add_node(self.node)
        while not self._closing.is_set():
            executor.spin_once(0.05)
        executor.shutdown()
