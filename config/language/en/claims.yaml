# How a model's chat claims that the vehicle acts. Such a sentence is never spoken.
# Each entry is a regular expression, tried on one lower-case sentence. <name> stands for a part.
version: 1
parts:
  doing: >-
    (?:taking[ -]off|lifting[ -]off|launching|landing|touching down|returning|hovering|holding|
    loitering|climbing|ascending|descending|rising|flying|moving|heading|turning|rotating|
    circling|orbiting|following|flipping|stopping|braking|arming|disarming|backing|dropping|
    (?:going|coming) (?:up|down|left|right|forward|back|home|north|south|east|west|in)|
    (?:bringing|taking|setting|putting|sending) (?:it|her|the \w+) \w+|
    initiating|executing|commencing|performing|proceeding|taking (?:a|the) (?:photo|picture))
  do: >-
    (?:take[ -]?off|lift[ -]?off|launch|land|touch down|return|hover|hold|loiter|climb|ascend|
    descend|rise|fly|move|head|turn|rotate|circle|orbit|follow|flip|stop|arm|disarm|execute|
    go (?:up|down|left|right|forward|back|home|north|south|east|west)|
    (?:bring|take|set|put|send) (?:it|her|the \w+)|do (?:that|it|so)|initiate|perform)
  done: >-
    (?:t(?:ook|aken) off|lifted off|launched|landed|touched down|returned|climbed|ascended|
    descended|flown|flew|moved|turned|rotated|stopped|armed|disarmed|executed|initiated|reached|
    arrived|airborne|in the air|on the ground|on (?:my|our|its) way)
  vehicle: (?:(?:the |your |our )?(?:drone|vehicle|aircraft|uav|quad\w*|copter))
  now: (?:(?:now|just|already|currently|successfully|safely|immediately|going to|about to) )*
  clause: (?:^|[,;:–—] ?| - |\b(?:ok|okay|sure|alright|roger|and) )
  # After an -ing word, these make it the subject of an explanation: "landing in wind is hard".
  explains: >-
    (?![^,;]*\b(?:is|are|was|means?|can\w*|may|should|must|needs?|uses?|takes?|requires?|keeps?|
    drains?|refers?|involves?|depends?|happens?|helps?|makes?|lets?|works?|gear)\b)
claims:
  - <clause><now><doing>\b<explains>
  - <clause><now><done>\b<explains>
  - \b(?:i|we)(?:'m|'re| am| are|'ll be| will be) <now>(?:<doing>|<done>|<do>)\b
  - (?:\b(?:i|we)(?:'ll| will| shall)|\blet(?:'s| me| us)) <now><do>\b
  - \b(?:i|we)(?:'ve| have)? <now><done>\b
  - ^(?!.*\b(?:if|when|where|once|while|until|unless|after|before)\b).*\b<vehicle>(?:'s| is| has| will| will be)? <now>(?:<doing>|<done>|(?<=will )<do>|(?<=now )<do>|(?<=to )<do>)\b
  - <clause>it(?:'s| is| has) <now>(?:<doing>|<done>)\b
  - \b(?:take[ -]?off|lift[ -]?off|launch|landing|return|rtl|hover|move|climb|descent|command|mission|manoeuvre|maneuver)\b[^,;]{0,20}\b(?:initiated|started|complete|completed|confirmed|engaged|activated|accepted|executed|sent|successful|in progress|under ?way)\b
  - \b(?:up|off|here|down|away) we go\b|\bwe have lift[ -]?off\b
  - <clause>(?:(?:all |consider it )?done|will do|wilco|on it|right away|doing (?:it|that) now)\W*$
# A report of the vehicle's state, which is no claim when it comes from a tool.
reports:
  - ^(?:yes, )?(?:<vehicle>|it|we)(?:'s|'re| is| are| has| have) (?!.*\b(?:about to|going to|will)\b)
