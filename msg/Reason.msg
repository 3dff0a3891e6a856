# A cause in no language: the intent node words it. An empty code means that there is none.
string code
string figures_json  # an object such as {"excess_m": 4.0}, or empty
