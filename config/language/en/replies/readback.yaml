# The parts of a read-back. The grammar must read the whole of it as the same plan.
then: ', then '
takeoff: take off
takeoff_to: take off to {height}
land: land
return_home: return home
hover: hover
hover_for: hover for {time}
hold: hold position
hold_for: hold position for {time}
wait: wait {time}
leg: '{direction} {distance}'
also: ' and '
together: '{legs} at the same time'
no_move: move 0 metres
metre: '{count} metre'
metres: '{count} metres'
second: '{count} second'
seconds: '{count} seconds'
and: ' and '
forward: forward
back: back
left: left
right: right
up: up
down: down
north: north
south: south
east: east
west: west
forward_left: forward-left
forward_right: forward-right
back_left: back-left
back_right: back-right
north_east: north-east
north_west: north-west
south_east: south-east
south_west: south-west
