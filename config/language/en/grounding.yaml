# Words for checking a model's plan against a sentence that the grammar cannot read.
# They are templates, as in words/. docs/llm.md says what each list does.
version: 1

classes:
  craft: |
    drone | aircraft | copter | quad | bird | thing | machine | rig | ship | craft | baby | beast | girl
    sucker | puppy | plane | chopper | uav | quadcopter | contraption | robot | gizmo | vehicle | fella | fellow | buddy
  it: it | her | yourself | us | the drone
  soil: the ground
  base: home | base
  mind: (would|do) you [terribly] mind | how about | try
  way: left | right | forward | back | up | down | north | south | east | west

# Looser ways to say what the grammar knows. A meaning with "/" may be any of its choices.
means:
  go: |
    (fly|go|move|head|travel) to a (position|point|spot|place|location) | coax | cover
    sketch | outline | carve [out] | coax | amble | barrel | blast | bolt | boogie | boost | bounce | buzz | canter | carry | charge
    chug | coast | crab | crawl | dash | displace | drag | drive | fling | flit | flutter | gallop | guide
    haul | hike | hoof it | hurtle | hustle | jink | journey | leap | lope | lunge | lurch | maneuver
    manoeuvre | march | meander | migrate | mosey | motor | nip | pilot | plod | potter | power | press
    progress | prowl | putter | race | ramble | relocate | reposition | ride | roam | rocket | roll on
    rush | sail | sashay | saunter | scamper | schlep | scoochy | scootch | scramble | scurry | scuttle
    shoo | shunt | shuttle | sidle | skate | skedaddle | skim | skitter | slink | slither | sneak | soar
    sprint | steer | stride | stroll | strut | surge | sweep | swerve | swoop | tiptoe | toddle | traverse
    trek | trot | truck | trundle | tug | venture | waddle | waft | walk | waltz | wander | whisk | whiz
    whizz | whoosh | wiggle | wing it | wriggle | yank | zoom | offset | dodge | tootle | pootle | float <it>
    (inch|edge|work|wend|ease|pick|thread|feel|nose) (your way|<it>) | take a (trip|stroll|hop|step|jaunt)
    (make|do) a (move|hop|dash|run|shift|beeline) [of] | get (going|moving|a move on) | venture forth
    (wander|scoot|zip|head|move|fly|go|shove|push|toddle|set|buzz|drift|slide|peel) (off|out|along)
  please go: <mind> (going|flying|moving|heading|scooting|sliding|shifting|drifting|nudging|edging|easing|bringing|taking|coming)
  please climb: <mind> (climbing|ascending|rising|gaining)
  please descend: <mind> (descending|dropping|sinking|losing)
  please reverse: <mind> (reversing|backing (up|off|away))
  please take off: <mind> (taking off|lifting off|launching|getting airborne)
  please land: <mind> (landing|touching down|(setting|putting) <it> down)
  please return home: <mind> ((returning|coming|heading|going|flying) [back] home|bringing <it> home)
  please hover: <mind> hovering
  turn: swing | twist | wheel | whirl | twirl | slew | crank | (swing|bring|crank|kick|whip) (the|your|her|its) nose
  turn around: (swing|whip|wheel|whirl|twirl|twist|bring|come) [<it>] (around|round|about) | (chuck|pull|hang|do) a (uey|u ie)
  face: (swing|bring|turn|put|get|line) (the|your|her|its) nose [round|around|up] (to|toward|towards|on|onto|with) | square up (to|with)
  orbit: (loop|circulate|revolve|run rings|(do|fly|make|trace) (rings|a ring)) (around|round) | encircle | circumnavigate
  slowly: gradually | leisurely | lazily | unhurriedly | at a (crawl|snail's pace|walking pace|gentle pace) | ever so slowly
  mark this place as: |
    (christen|dub|bookmark|flag|pin|memorise|memorize|register|file|jot down|note down) (here|this (place|spot|position|location|point)) [as|under]
  climb: |
    hoist | levitate up | pick up | tack on | put on | add [on] | grab another | gain another | heave up
    jack <it> up | crank <it> up | boost (the|your) (altitude|height) | bump [up] (the|your) (altitude|height) [up]
  descend: |
    shave [off] | knock off | bleed [off] | give up | duck [down] | dive [down] | plunge | plummet | dump
    trim [off] | scrub [off] | subtract | lower <it> | (cut|trim) (the|your) (altitude|height)
  up: |
    skywards | heavenward | heavenwards | aloft | (towards|toward) the (sky|clouds|heavens)
    (of|in) (extra|additional|more) (altitude|height) | (more|extra) (altitude|height) | more of (altitude|height)
  down: |
    earthward | earthwards | groundward | groundwards | (closer|nearer) to the ground
    (towards|toward) the ground | less (altitude|height) | of less (altitude|height)
  the ground: the (deck|floor|grass|dirt|earth) | terra firma | solid ground | planet earth
  to base: |
    to (the (nest|roost|launch pad)|mama|papa)
    to where (you|we|it) (came from|began|set off|set out|started out)
  forward: frontward | frontwards | nose first | in front of you | (in|along) the direction you're facing
  backward: astern | in reverse | tail first | behind you
  left: port side | portside | lefty
  to the right: starboard side
  two metres: '[a] couple [of] (metres|meters)'
  two feet: '[a] couple [of] feet'
  two seconds: '[a] couple [of] (seconds|secs)'
  two minutes: '[a] couple [of] (minutes|mins)'
  take off: |
    levitate | take wing | spread your wings | (get|go) aloft | (hit|reach for|head for) the (sky|skies)
    (get|lift|hoist|pop|take|bring|hop|jump|rise|climb|heave) [<it>] [up] (off|from) <soil>
    (get|put|send|fire|pop|throw|hoist|launch|lift|take|rise|hop|leap|climb) [<it>] [up] (in|into|to) the (air|sky|skies|blue)
    (get|send|put) <it> (airborne|aloft|flying) | leave <soil> [behind] | (spool|spin|fire) up and (go|lift off|take off)
    (have|do|make|perform|give me|go for|time for) a [nice] [gentle|smooth|quick|clean|little] (takeoff|take off|launch|liftoff)
    slip the surly bonds [of earth] | (begin|start|commence) (the|our|your) flight
  land: |
    alight | settle [<it>] (down|on <soil>|onto <soil>) | (come|get|head|go) [back] [down] to <soil>
    (park|plant|plonk|plop|put|set|sit|lay|rest|drop|ease|get|bring|lower|settle|return) [<it>] [back] [down] (on|onto|to) <soil>
    (plonk|plop|lay|set|put|sit) <it> down | kiss <soil> | wheels down | skids down | touch <soil>
    (have|do|make|perform|give me|go for|time for) a [nice] [gentle|smooth|soft|quick|clean|little] (landing|touchdown)
    (back|down) to earth | stick the landing | put down
  return home: |
    (make|find|wend|work) your way [back] (to <base>|home) | homeward | homewards | homeward bound
    (come|go|head|fly|get|return|scoot|hurry|hustle|run|mosey|zip|hightail it|retreat|race|cruise|trundle) [on] [back] (to <base>|home)
    (bring|reel|haul|call|get|send|take|fetch) <it> [on] [back] (to <base>|home) | reel <it> [back] in | recall <it>
  go up: float (up|upward|upwards)
  go down: float (down|downward|downwards)
  hover: |
    hang in the (air|sky) | (stay|remain|keep) (aloft|floating|suspended|up there) | hang suspended
    (park|sit|hang) [<it>] in (the air|the sky|midair|mid air)
  wait / hover / hold position: |
    chill [out] | hang (around|about|out|tight|loose|fire) | linger | dawdle | idle | dwell | rest | relax
    take a (breather|break|rest|pause) [of] | (sit|hold) tight | sit still | sit | stick around | do nothing | kill time
    catch your breath | cool your (jets|heels) | twiddle your thumbs | bide your time | mark time | tarry | loaf | lounge | bob | park yourself
  the drone: |
    (the|this|that|my|our) [little|old|whole|poor|damn|darn|bloody|trusty|flying] <craft>
    your (butt|tail|backside|self) | itself | herself
  please: |
    (be|would you be) a (dear|pal|sport|love|champ|star|good <craft>) and | humor me and | humour me and
    (i|we) (need|want|would like) <it> | (i'd|we'd) like <it> | (i'd|we'd|i would) (love|appreciate) [it] (if you [could|would]|you to|for you to)
    (it'd|it would) be (great|nice|lovely|good) if you [could|would] | if you don't mind | if you'd be so kind
    (would|will|won't|could) ya | pretty please | be so (kind|good) as to | i'm asking you to | i (order|command) you to
    your (job|task|mission) [now] is to | (the|our|my) (plan|next move) is to | see if you can | go right ahead and
    (we|you) (should|ought to|had better|could|might want to|may as well) | (i|we) (want|need|would like) <it> to be
    [had] better | [we|you] might as well | shall we | won't you | why not | sorry to (bother|trouble) you [but]
    [the] (drone|aircraft) (should|must|needs to|is to|has to|shall) | be (good|kind) enough to | see to it that you | (manage|proceed) to
  um: |
    alrighty | okey dokey | okey doke | righty o | righty ho | aight | gosh | golly | crikey | blimey | wow | phew
    yikes | ugh | jeez | geez | ooh | aha | woohoo | yay | oi | howdy | hiya | greetings | attention
    good (morning|afternoon|evening) | champ | chief | boss | captain | skipper | partner | pardner | sport | friend
    my (friend|man|dear|love|good sir) | old (chap|boy|girl|friend|sport|bean) | little (guy|one|buddy|fella|friend|bird)
    fella | kiddo | sweetie | sweetheart | darling | dear | love | honey | amigo | sunshine | big guy | team
    ladies and gentlemen | bud | matey | ace | cowboy | pilot friend | y'all | ya | lad | lads
    pronto | stat | chop chop | at once | this instant | real quick | on the double | straightaway | forthwith
    right this (second|minute) | as soon as (possible|you can) | without (delay|further ado) | post haste | toot sweet
    nice and (smooth|level|tidy|neat|calm|soft|straight|careful) | (easy|steady|gently) does it | steady (now|as she goes)
    ever so | steady | with care | in style | like a (pro|boss|champ|feather|good <craft>) | a good | a full | a solid | a whole | a mere
    or thereabouts | thereabouts | more or less | or something | some more | extra | additional | even | all the way
    (should|will|would|ought to) do [it|the trick|nicely|fine] | that should do [it] | is (plenty|enough|fine)
    on over | over there | out there | that way | (from|of) (where you are [now]|here|[your|the|its|our] (current|present) (spot|position|location)) | possibly
    in a straight line | as the crow flies | by the way | anyhow | anyways | you know what | tell you what | here goes
    new plan | next up | for starters | one (more|last) thing | real (gentle|easy|smooth) [like] | here's the (plan|deal|thing) | listen up | for (fun|kicks|a change|good measure)
    to be safe | just to be safe | no worries | no problem | much (obliged|appreciated) | many thanks | ta very much
    (thanks|thank you) (a lot|a bunch|a million|so much|very much|kindly) | thanks in advance | over and out | today
    wrap (up|things up) [and] | pack up [and] | (sit|hold) tight and | get ready and | let's (go|roll|do this) | come along | keep it up
    call it (quits|a night) [and] | sorry to interrupt | there's a good <craft>

marks:
  # The sentence supposes, defers, quotes, asks or takes back. None of these may be set aside.
  unmeant: |
    as long as | so long as | providing | permitting | allowing | willing | pending | barring | assuming | assume | supposing | imagine | pretend | hypothetically | whether
    in the event | on condition | depending | depends | otherwise | or else | except | only | else | theoretically | in theory | indoors | outdoors | overnight
    the (moment|minute|instant) | next time | last time | every | each | always | usually | normally | typically | often
    sometimes | occasionally | generally | regularly | daily | weekly | hourly | automatically | eventually | someday
    previously | formerly | recently | originally | lately | shortly | soon | tonight | tomorrow | yesterday | later | earlier | ago
    (in the|this) (morning|afternoon|evening) | (next|last) (week|month|year) | o'clock | noon | midnight | pm | at (dawn|dusk|sunset|sunrise)
    monday | tuesday | wednesday | thursday | friday | saturday | sunday | (my|the) (signal|mark|command|cue|word|count|say so)
    say | says | said | saying | tell | tells | told | telling | ask | asks | asked | asking | shout | shouts | yell | yells
    chant | chants | mutter | mutters | murmur | murmurs | mumble | mumbles | holler | hollers | scream | whisper | whispers
    chanting | chanted | muttering | muttered | murmuring | murmured | mumbling | mumbled | hollering | hollered | barked | bellowed
    bellowing | roared | screaming | whispering | cried | crying | calling | repeating | repeated | singing | sang | posted | typing
    shouted | shouting | yelled | yelling | urged | urging | begged | begging | demanded | demanding | proposed | claimed | stated
    plan | plans | idea | order | rule | rules | procedure | routine | habit | advice | lesson | catchphrase | caption | label | note
    screamed | screams | whispered | replied | answered | announced | ordered | orders | commanded | instructed | suggested
    suggests | recommends | recommended | advised | advises | insisted | insists | mentioned | wrote | written | writes | reads
    read | typed | texted | heard | hear | overheard | goes | was like | called | named | titled | spell | spelled | quote | according
    word | words | phrase | sentence | example | instance | e g | command | commands | instruction | instructions | following
    this way | like this | like so | as follows | checklist | tutorial | guide | book | script
    manual | lyrics | song | motto | slogan | message | dream | dreamt | dreamed | story | movie | game | log | logs | sign
    translate | translation | means | meaning | mean | meant | define | definition | explain | repeat | rehearse | rehearsal
    practice | practising | practicing | drill | simulate | simulation | test | testing | wonder | wondering | wondered | question
    thinking | thought | considering | consider | debating | unsure | not sure | might | wish | wished | option | options
    kidding | kid you | joke | joking | jk | psych | lol | haha | sarcasm | sarcastic | lied | lying | as if | yeah right
    hardly | barely | scarcely | rarely | seldom | nearly | apparently | supposedly | allegedly | reportedly | ideally
    accidentally | mistakenly | unexpectedly | suddenly | unlikely | figuratively | metaphorically | mentally | virtually | conditionally
    refuse | refrain | forbid | forbidden | prohibit | prohibited | banned | ban | illegal | allowed | permitted | prevent | deny | denied
    postpone | postponed | cancelled | canceled | ignore | disregard | undo | omit | abstain | resist | decline | reject | veto | nix | messing with | pulling your leg | in your dreams
    hate | dislike | fear | dread | afraid | warn | expect | discourage
    mistake | (bad|terrible|stupid|silly|awful|dumb) idea | my mind | take (it|that) back | opposite | other (way|drone|one) | prefer
    <way> (is|would be|looks|seems) better | (that|this|which) (is|would be) (too|unsafe|dangerous|bad|wrong|crazy|risky)
    that's (too|unsafe|dangerous|bad|crazy|risky) | talking to | drunk
    landing | hovering | taking off | returning | climbing | descending | loitering | lands
  # Something that a plan cannot hold. It may be spoken of, and never asked for.
  task: |
    photo | photos | photograph | picture | pictures | pic | pics | selfie | snap | snapshot | shot | shots | shoot | film | filming
    video | record | recording | footage | camera | gimbal | capture | stream | scan | survey | map | inspect | search | find | locate
    count | measure | follow | chase | track | orbit | circle | circles | loop | lap | laps | flip | flips | backflip | somersault | roll
    spin | twirl | pirouette | turn | rotate | yaw | pivot | swivel | twist | pitch | tilt | bank | briskly | hastily | hurriedly | pan | lean | face | facing | point
    aim | heading | bearing | zigzag | spiral | dance | wave | sing | play | beep | honk | flash | blink | lights | lamp | strobe
    spotlight | siren | release | deliver | throw | toss | spray | spread | fire | deploy | eject | open | shut | grab | load | unload | attach | detach | payload | parcel | package
    cargo | winch | hook | rope | parachute | patrol | waypoint | dock | perch | arm | calibrate | reboot | scroll | swipe | dig
    speed | mph | kph | knots | per | throttle | fast | faster | slower | rapidly | swiftly | speedily | twice | thrice | times
    repeatedly | continuously | indefinitely | endlessly | alternately | randomly | manually | at (most|least) | (less|more) than
    within | max | maximum | minimum | asl | msl | sea level | upside down | smile | stretch | extend | widen | expand
  # An aside with one of these asks for something.
  wish: |
    want | wants | wanna | need | needs | i'd | we'd | would like | should | must | have to | has to | ought | supposed to
    gotta | let's | lets | you'll | you will | you can | you could | we'll | we will | it'll | it will | don't forget | remember
    i (want|need|would like) (you|it) to | make sure | be sure | time (to|for) | next | ensure | verify | go ahead and | needed | required | please
  # An aside with one of these is a statement.
  statement: |
    has | have | had | hasn't | haven't | loves | likes | adores | keeps | smells | hurts | aches | worries | bothers | annoys
    (worry|bother|annoy|scare|scares) (me|us) | there (goes|go) | here (comes|come)
    i've | we've | you've | they've | i'll | he's | she's | it's | that's | there's | here's | who's | everyone's | everything's
    i | they | he | she | what (a|an) | such (a|an) | how (lovely|nice|beautiful|exciting) | let me | thanks | thank you
    (i|we) (can't|cannot|can not|can barely|can hardly) (see|make out|tell) | (i|we) (want|need|would like) (to see|to look|a better|a closer)
    (i'd like|wants|needs) (to see|to look|a better|a closer) | no (one|obstacles|people|wind) | everyone | everybody | nobody | nothing | plenty of | lots of | loads of
  # An aside that opens with one of these is a remark: "great shot".
  praise: |
    good | great | nice | lovely | beautiful | gorgeous | stunning | excellent | awesome | amazing | wonderful | fantastic
    brilliant | splendid | superb | sweet | neat | glorious | terrific | fabulous | marvellous | marvelous | perfect | bad | awful
    terrible | horrible | nasty | scary | happy | no (obstacles|people|wind|one)
  # These and praise may end a statement that has no comma after it.
  closer: |
    fine | cool | rough | close | tight | clear | ready | done | finished | over | low | high | dark | late | windy | gusty | calm
    sunny | cloudy | cold | freezing | hot | tired | hungry | starving | bored | busy | crowded | dying | dead | strong | weak
    enough | waiting | watching | coming | raining | out | here | there | today | now | so | okay | ok | alright | everywhere | nearby
  # These end the lead-in of a request: "I would dearly love you to".
  appeal: '[for] you to | you could | [for] the drone to | [for] it to'
  # The grammar takes these for the start of a remark, but they state nothing alone.
  pronoun: i | we
  # The speaker, who must open such a lead-in.
  speaker: i've | we've | i | i'd | we | we'd | i'm | i am | i was hoping | it'd | it would | (i|we) would
  # What follows one of these, to the end of its clause, gives a reason or a caution.
  reason: |
    because | cause | cos | cuz | since | so | so that | so (we|you|it|i) (don't|doesn't|won't) | in order to | so as to | as (it's|we're|i'm|there's)
    while (i|we) | so [that] i can | before (it|the|my|dark|nightfall|sundown|someone|somebody|anyone|we run|we lose|i lose|i freeze)
    it's | i'm | we're | there's | you're | to avoid | (don't|do not) (hit|clip|crash|worry|panic|be shy|be scared|be afraid)
    for (safety|a better|a closer|a clearer|a nicer|a wider|the sake of|luck|the client|the crowd) | watch [out] | mind | beware | careful | be careful
  # As reason, but only after a move with a distance, or a time.
  aim: to | for | toward | towards | away from | clear of | out of
  copula: is | are | am | was | were | isn't | aren't | wasn't | looks | seems | seem | appear | appears | feels | sounds
  # Verbs that are not verbs of speech. Any other of their shape may be.
  participle: |
    staring | looking | watching | waiting | waving | coming | leaving | approaching | gathering | arriving | rolling | setting | fading
    buzzing | ringing | barking | blowing | freezing | boiling | starving | shaking | dying | doing | working | playing | sleeping | eating
    walking | running | sitting | standing | blocking | closing | building | shining | pouring | snowing | smiling | struggling | amazing
    arrived | finished | started | ended | slipped | signed | cleared | charged | changed | swapped | fixed | packed | parked | picked
    moved | passed | died | worked | annoyed | bored | tired | worried | scared | excited | pleased | satisfied | crowded | exposed
    crossed | discussed | agreed | messing
  particle: your way | in | on | over | along | off | away
  # What follows is the speaker's task, and not the drone's.
  own_doing: while i | so [that] i can
  determiner: the | a | an | this | that | these | those | my | your | his | our | their | its | some | all | both
  # Never the verb of an order.
  not_verb: |
    any | another | he | she | they
    him | them | me | who | someone | somebody | something | from | with | under | above | below | behind | beside | between
    near | past | through | across | into | onto | off | out | rose | fell | sank | ran | came | got | slid | swung | crept | blew
    drove | rode | threw | gone | flown | risen | fallen | been | sent | brought | stood | lay | grew | wind | water | target
    traffic | bird | plane | boat | truck | tower | pylon | mast | hill | river | road | gate | family | july | sally | kelly | molly | billy | belly | rally | italy | assembly
    nautical | cubic | kilo | centi | milli | deci | mega | double | triple | halve | mirror | invert | house | door | exit | toilet
  # After the command, these may take it back.
  doubt: |
    no | not | never | don't | doesn't | didn't | won't | wouldn't | can't | cannot | couldn't | shouldn't | isn't | aren't | wasn't
    haven't | hasn't | ain't | neither | doubt | disagree | changed | would | could | impossible | unnecessary | pointless

# Regular expressions, for a word that is in no list.
shapes:
  inflected: (?:ed|[aeiouy].*ing|[^s]s)$
  # "The whistle blows, take off" is a condition, where "the whistle is blowing" is not.
  participle: (?:ed|[aeiouy].*ing)$
  statement: .'s$|.'re$
  manner: ..[^pf]ly$
