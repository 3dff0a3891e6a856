# A place in PX4's local frame. The origin is where the estimator started, which is not home.
float64 north_m
float64 east_m
float64 down_m
float64 heading_deg  # clockwise from north
