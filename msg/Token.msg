# Proof of when something was said, in the bridge's own terms, so that no two clocks are compared.
# Copy it from Status. The bridge refuses a token from another boot, from before the last stop,
# or that has grown too old.
string boot_id
uint32 stop_count
uint64 tick_ms  # the bridge's monotonic clock
