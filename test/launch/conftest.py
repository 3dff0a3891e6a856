from test.ros.conftest import nodes, probe  # noqa: F401
