"""Random flights of the executor on the simulated vehicle, judged on its true state."""
