# Turns, orbits, shapes, speeds, places, repeats, transitions and missions.
classes:
  keep: mark | save | store | remember | record | label | tag | note | set | log
  this_place: (this|the current|our current|your current|current|my) (place|spot|position|location|point)
  change: transition | switch | change | convert | go
  route: '[the] [uploaded|stored|planned|waypoint|auto] (mission|flight plan|route)'

words:
  turn: turn | rotate | yaw | spin | pivot | swivel | turning | rotating | yawing | (make|take|hang) a turn
  turn=180: |
    (turn|spin|swing|flip|rotate) [it|her|yourself] (around|round) | turn about | about (face|turn)
    [do|make] [a] u turn | (face|point) the (other|opposite) (way|direction) | (do|pull) a (180|one eighty)
    (turn|face|point) backwards | reverse (heading|your heading)
  turn=360: do a (360|three sixty|full (turn|spin|rotation)|pirouette) | (turn|spin) (a full circle|all the way (around|round))
  turn=90: '[make|do] a quarter turn | quarter turn'
  turn=45: an eighth of a turn
  face: |
    face | facing | (point|aim) [the|your] (nose|drone|camera) | (point|aim) (it|her|yourself) | orient [yourself]
    look (at|toward|towards) | (set|change|turn) [the|your] (heading|yaw) [to] | [a] (heading|bearing) of | bearing
    point (at|toward|towards) | nose
  rotation=clockwise: clockwise | clock wise | cw | in a clockwise direction
  rotation=counterclockwise: (counter|anti) clockwise | counterclockwise | anticlockwise | ccw
  unit=angle,1: degree | degrees | deg | °
  unit=count,1,laps: lap | laps | circles | loop | loops | orbits | circuit | circuits | turns | revolution | revolutions | rotations | full circle | full (circles|turns)
  unit=count,1: times | time
  count=2: twice
  count=3: thrice
  unit=speed,1: (metre|metres|meter|meters|m) (per|a|/|each) (second|sec|s) | mps
  unit=speed,0.01: (centimetres|centimeters|cm) (per|a|/) (second|s)
  unit=speed,0.3048: (foot|feet|ft) (per|a|/) (second|s)
  unit=speed,0.277778: (kilometre|kilometres|kilometer|kilometers|km) (per|an|/) (hour|h) | kph | kmh
  unit=speed,0.44704: (mile|miles) (per|an) hour | mph
  unit=speed,0.514444: knot | knots
  pace=0.5: slowly | [nice and|real|really|very|dead] slow | (low|slow) speed | (very|really) slowly | slow and steady
  pace=0.5?: slow [it] down | slower | take it slow
  pace=inf: '[back to] [the] (normal|usual|default|regular|standard) (speed|pace) | reset [the|your] speed'
  set_speed: (set|change|limit|reduce|increase|keep|lower|drop) [the|your] [cruise|flight] speed | speed up | faster
  lasting: from (now|here) on | for the rest of the flight | for all moves
  size=speed: '[a|the] speed'
  size=radius: '[a|the] radius | r'
  size=diameter: '[a|the] diameter | across'
  size=long: long | [a|the] length | [a|each|per] side [length] | sides | on (a|each) side
  size=wide: wide | [a|the] width
  size=spacing: '[a] [lane|line|track|row] spacing | apart | between (lanes|lines|passes|rows) | spaced | gaps'
  cross: × | *
  orbit=centre: (centred|centered) on
  orbit: |
    orbit | circle | orbiting | circling | (circle|orbit|loop) (around|round|about) | (in|do) circles | (go|fly) (around|round) in circles
  shape=square: square | box | squares
  shape=rectangle: rectangle | rectangular | oblong
  shape=survey: lawnmower | lawn mower | search | survey | sweep | scan | grid | zigzag | zig zag | mow | raster
  shape=area: '[the] area | patch | region | zone | plot'
  mark: |
    <keep> <this_place> (as|(and|,) (call|name) it) | (call|name|mark|label) <this_place> | mark here as
    drop a (pin|marker) [here] (called|named) | <this_place> is called
    (add|create|set|save|mark) a (waypoint|place|point) [here] (called|named) | (save|remember) here as
  mark?: mark this as
  mark=unnamed: (save|remember|store) <this_place> | mark here
  to=bound: (return|(go|come|fly|head|get) back) to | (make|head) for
  spot=home: '[the point] (above|over) (home|the (launch|takeoff|home) point)'
  again=more: |
    (do|fly) (that|it|the same|the same thing) (again|once more|one more time) | once (more|again) | same again
    (do|fly) the same [thing] | repeat the last (move|command|step|manoeuvre|maneuver) | and again
  act=go_back: |
    (go|come|fly|head|get|move) back [to] where (you|we|it) (were|was) [before|just now|a moment ago]
    (return|back) to where (you|we|it) (were|was) [before] | undo [that|the last move]
    (return|back|(go|come|fly|head|get|move) back) to (the|your) (previous|last) (position|spot|location|place)
  act=transition,fixed_wing: |
    <change> (to|into) (fixed wing|forward flight|plane|airplane|aeroplane|wing|wingborne|fw|cruise) [mode|flight]
    [do a] (forward|front) transition | transition forward
  act=transition,multicopter: |
    <change> [back] (to|into) (multicopter|multi copter|multirotor|multi rotor|quad|quadcopter|copter|mc|vtol|vertical flight|hover flight) [mode|flight]
    transition [back] to hover [mode] | [do a] back transition | transition back
  act=mission,start: (start|begin|run|fly|execute|launch|commence) <route> | (switch|go) (to|into) mission mode
  act=mission,resume: (resume|continue [with]|carry on with|go on with|unpause|pick up) <route>
  stop=mission: (pause|suspend|hold) <route>
  request=resume: resume | (pick|carry on|continue) [up] [from] where (you|we) left off | as you were | finish the rest
  filler: pattern | path | shape | in all | lanes | lines | rows | passes | by the compass
  unknown=naming: waypoint | way point | marker | spot

senses:
  again: |
    again=more / (^|LINK|again) _ (LINK|$|count)
    filler
  (do|fly) (that|this) | repeat [that|it|this]: |
    again / _ pause? (by|count)
    again=more? / (AMOUNT|angle) LINK+ _ (LINK|$)
    request=repeat / ^ (correct|pause|modal)* _ (pause|ask)* $
    unknown
  continue | carry on | keep (going|flying|moving) | go on | proceed: |
    request=resume / ^ (pause|remark|modal|vehicle)* _ (pause|ask|vehicle)* $
    move
  around | round: |
    orbit / _ (spot|pause? (size|rotation|count))
    orbit / (count|rotation|size|move) _ (LINK|$)
    filler=bound
  with | using: |
    by / (FIGURE|spot) ... _ (size|length|article)
    by / _ size
    unknown
  do | make | draw | trace | perform | cover: |
    move / _ (article|length|number|count|FIGURE)
    unknown
  x: |
    cross / (number|length) _ (number|length) (shape|LINK|$)
    direction=+x?
  heading: |
    face / _ (to|number|angle)
    move / (ORDERING|not|stop|then) _
    report
  do it: |
    again / _ count
    confirm
  set | change | adjust: |
    move / _ topic=height
    unknown
