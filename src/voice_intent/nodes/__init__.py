"""The ROS shells."""

import sys

# The package that loads a message's type support also imports its code generator, if it can, with
# a parser and a template engine: 8 MB in each node. It does without when the import fails.
sys.modules.setdefault('rosidl_generator_py.generate_py_impl', None)  # type: ignore[arg-type]
