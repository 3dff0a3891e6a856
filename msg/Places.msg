# Latched: every named place that the bridge knows.
Place[] places
