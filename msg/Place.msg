string name
float64 latitude_deg
float64 longitude_deg
