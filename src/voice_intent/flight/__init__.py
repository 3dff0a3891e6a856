"""The envelope and the executor, with no I/O."""
