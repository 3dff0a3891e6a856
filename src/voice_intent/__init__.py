"""Voice control for PX4 vehicles.

rosidl writes its own file in place of this one on installing, so it must hold nothing else.
"""

from pkgutil import extend_path

# Lets a checkout find the generated msg, srv and action packages.
__path__ = extend_path(__path__, __name__)
