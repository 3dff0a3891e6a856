classes:
  subject: it | you | we | she | the (drone|aircraft)
  be: is (it|she|the (drone|aircraft)) | are (you|we) | am i
  says: tell me | show me | report | check | read
  hazard: |
    tree | trees | wall | building | wire | wires | power (line|lines) | person | people | someone
    somebody | kid | kids | child | dog | car | obstacle | pole | branch | branches | fence | crowd
    birds | roof | ceiling | something | rain | storm | helicopter

words:
  filler: |
    uh | um | umm | uhm | er | erm | ah | oh | hmm | hm | mm hmm | huh | eh | ok | okay | alright | all right
    right then | right o | righto | so | well | like | just | now | hey | hi | hello | yo | you know
    let's see | let me (see|think) | let's | lets | let us | basically | anyway | kind of | sort of
    right (now|away|here|there) | straight away | immediately | asap | quickly | quick | promptly
    here | there | in place | on the spot | where (you are|it is) | from here | for now | for the moment
    at (your|the|this) current (position|location) | about | around | roughly | approximately | exactly
    precisely | or so | ish | give or take | more | further | farther | again | only | simply | directly
    gently | carefully | softly | smoothly | safely | steadily | nice and (easy|gentle|steady) | easy
    vertically | horizontally | sideways | laterally | mate | buddy | pal | dude | man | bro | guys | folks
    thanks | thank you | cheers | ta | good | great | nice | cool | perfect | fine | lovely | excellent
    awesome | brilliant | go ahead and | go on and | try (to|and) | (it's|its) time to | time to | yet | still
    (i|we) (want|need|would like) (you|it|her|the drone) to | i'd like (you|it|the drone) to
    (you|we) (need|have|got) to | you (can|may) now | feel free to | make sure (to|you) | be sure to
    (have|let) (it|her|the drone) | make (her|the drone) | tell (it|the drone) to | get (it|the drone) to | you | gotta
    because | cause | since | listen | look | roger [that] | copy [that] | any | anymore | in total | altogether
    for me | for us | direction | (when|whenever) (you're|you are) ready | when ready | hurry [up] [and]
    whatever you do | of course | oh (god|my god|no|dear) | damn [it] | shit | jesus | for god's sake | sir
    you'd better | we'd better | why don't you | do me a (favor|favour) and | be a dear and | as well
  filler=unsure: i guess | i think | maybe | perhaps | i suppose | probably | i reckon
  please: |
    please | pls | plz | kindly | if you (would|could|please|don't mind) | (could|would|will) you
    (would|do) you mind | (could|can) i (get|have) you [to] | would you be so kind as to
  yes: yes | yeah | yep | yup | aye | sure | correct | that's (right|correct)
  modal=you: can you
  modal: (can|could) we | how about [we|you]
  modal=permits: you (can|may|should|must)
  ask=mark: '?'
  ask: |
    what | what's | whats | why | how | how's | who | which | where | where's | whether | should | shall
    does | did | do you | has | have you | can | could | would | will | won't | isn't | didn't | doesn't
    how (much|many) | <says> | let me know | i wonder | do (we|i) have | have (we|you) got | any idea
    <be> | is there
  report: was | were | had | went | flew | landed | took | yesterday | earlier | ago | tomorrow | later
  report=quote: said | says | told | shouted | yelled | saying | shouting | yelling | the word | asked
  condition: if | unless | when | whenever | until | till | once | as soon as | in case | provided | suppose
  remark: |
    that's (a wrap|it|enough|all|good|fine|great|perfect|plenty) [for (today|now)] | that'll do | that will do
    (we're|we are|i'm|i am|all) (done|finished|set|good) [here|for (today|now|the day)] | job done
    (good|nice|great) (job|work) | well done | mission (complete|accomplished) | (watch|look) out | careful
    be careful | heads up | all clear | call it a day | enough [flying] [for (today|now)] | here we go
    (i|we) got (the shot|it|what (i|we) (need|needed)) | low battery | danger | no (rush|hurry) | wrap it up
    (watch|mind|watch out for|look out for) the <hazard> | take your time | time's up | pack it (up|in)
    (i|we) can't see (it|you|her|anything) | (i've|i|we've|we) lost sight of (it|you|her)
  is: |
    it's | its | you're | youre | we're | i'm | she's | that's | there's | theres | they're | i | we
    (it|she|that|there|this) is | (you|we|there|they) are | i am | (i|we) see | it looks | looks like
  is=verb: is | are | looks | seems | getting | running | gets
  degree: |
    too | very | really | way | pretty | quite | rather too | far too | much too | almost | nearly
    going to | gonna | about to | starting to | not high | not low
  quality: |
    low | close | far | fast | windy | dark | strong | dead | dying | empty | flat | gusty | weak | bad | late
    clear | ready | raining | cold | hot | dangerous | picking up | crash | crashing | hit | near | critical
    out of (battery|power|time|juice) | in the way | [a|the|that|those|some] <hazard> [ahead|below|above|nearby]
    (close|near) to (me|us|the (ground|<hazard>)) | far (away|out) | <hazard> (coming|in front|behind you)
  topic=battery: '[the|your|our|my] (battery|batteries|battery''s|charge|power|voltage|juice) [level|percentage|status|life|left|remaining]'
  topic=height: '[the|your|our|my|an|a] [current] (altitude|height)'
  topic=position: '[the|your|our|my] [current] (position|location|coordinates)'
  topic=mode: '[the|your|our] [current] flight mode | (the|your|our|current|the current) mode'
  topic=distance: '[the|your|our] [current] (distance|range) [(from|to) (home|me|launch)]'
  topic=weather: '[the] (wind|wind''s|weather|weather''s|light|light''s|signal|signal''s|area|area''s|coast)'
  status=height: how (high|far up) [up] | how high <subject> (is|are)
  status=battery: how much (flight|flying) time [is left|left|do (we|you) have [left]] | how long can (you|we|it) (fly|stay up)
  status=distance: how far [away|out] [<be>] [away] [from (home|me|here|base|launch|the (launch|takeoff) point)]
  status=position: where <be> | where's the drone | where (we are|the drone is)
  status=activity: |
    what <be> (doing|up to) | what's (it|the drone) doing | what's (happening|going on)
    <be> [still] (hovering|flying|moving|landing|airborne|armed|in the air|on the ground|returning|holding|climbing)
    (has (it|the drone)|have (you|we)) (landed|taken off|arrived|stopped) | did (it|you|we) (land|take off)
  status=all: '[the|your|our] [current] (status|state|telemetry) [report|update|check] | sitrep'
  request=confirm: |
    confirm | confirmed | i confirm | confirm (it|that) | affirmative | affirm | do it | go for it | execute
    approved | make it so
  request=help: |
    help [me] | what can (you do|i say) | what (commands|can you understand) [are there|do you know]
    how (do i use (this|you)|does this work) | (list|show) [the] commands | what are the commands
  request=repeat: |
    say [that|it] again | repeat [that|it|yourself] | come again | pardon [me] | what did you [just] say
    what was that | i (didn't|did not) (catch|hear) (that|you) | say (that|it) one more time
  request=take_control: |
    take [back] [the] (control|controls) [back] | take over | you have control | resume [voice] control
    regain control
  request=disarm: |
    disarm | (turn|switch|shut) off the (motors|props) | (cut|kill|shut down) the (motors|engines|props)
    (motors|props) off | (turn|switch|shut) the (motors|props) off

senses:
  the: |
    filler? / ^ _ (stop|takeoff to|takeoff length|move|motion|land ACTION|hover by)
    unknown
  i said | i told you to: |
    filler / _ stop
    filler / correct pause? _
    report=quote
  (i|we) (want|would like) to | i'd like to | i wanna: |
    report / _ return_home
    filler
  say: |
    filler / (pause|direction|to|by) _ pause? AMOUNT
    ask
  give me: |
    move / _ (length|vague) (direction|by)
    ask
  get: |
    ask / _ (topic|status)
    move
