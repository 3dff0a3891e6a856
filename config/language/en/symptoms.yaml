# What triage recognises. The names are the same in every language, which lets a question in one
# find a manual in another. "(a|b) c" stands for "a c" and "b c".

# Each of these opens triage by itself.
symptoms:
  no_arming:
    - (will not|does not|did not|can not|wont|would not|refuses to|fails to|failed to|unable to|not able to) (arm|be armed|unlock|get it to arm|get it armed)
    - (not|is not) arming
    - not ready to arm
    - arming (denied|refused|rejected|failed|fails|blocked|failure|problem|error)
    - (preflight|prearm) (fail|failed|failure|check failed|checks fail|checks failed)
  drift:
    - (drifts|drifting|drifted|wanders|wandering|veers|veering|creeps|creeping)
    - (constant|slow|steady|sideways) drift
    - (pulls|pulling|leans|leaning|slides|sliding) (to|left|right|sideways)
    - (will not|does not|can not) (hold|keep) (position|its position|still)
  circling: ['toilet (bowl|bowling|bowls)', (spirals|spiralling|spiraling), '(flies|flying|going|goes) in circles', keeps circling]
  spinning: ['(spins|spinning|rotates|rotating|yaws|yawing|turns|turning) (by itself|on its own|in place|around|uncontrollably)', keeps (yawing|rotating)]
  flip: [(flips|flipped|flipping), '(tips|tipped|tipping|rolls|rolled|falls|fell) over']
  vibration: [(vibration|vibrations|vibrates|vibrating|rattles|rattling|jello), '(it|it is|drone|drone is|aircraft is|keeps) (shakes|shaking)']
  oscillation: [(oscillates|oscillating|oscillation|oscillations|wobbles|wobbling|wobbly|twitchy)]
  height_loss:
    - (loses|losing|lost) (height|altitude)
    - (will not|does not|can not) (hold|keep|maintain) (height|altitude|its height|its altitude)
    - (height|altitude) (jumps|is jumping|keeps changing|drops|is dropping|is unstable)
    - (bobs|bobbing|bouncing) up and down
    - keeps (sinking|dropping|climbing)
  no_lift: ['(will not|does not|can not|wont) (lift|take off|leave the ground|get off the ground)', not enough (thrust|power)]
  motor_still: ['(motor|motors|prop|propeller) (will not|does not|do not|is not|are not) (spin|spinning|turn|turning|start)', '(motor|motors) (stutters|stutter|stuttering|stalls|stalled|twitches)']
  overheating: [(overheats|overheating|overheated), '(motor|motors|esc) (is|are|gets|get|runs|run|got) (hot|very hot|too hot|really hot)']
  fire: [(smoke|smoking|flames|sparking|sparked), (on|caught|catches) fire, burning smell, (smells|smell) (burnt|of burning|like burning|burning)]
  swelling: [(swollen|swelling|puffed|puffy|bulging)]
  short_flight: ['(drains|draining|drops|dies|runs out) (fast|quickly|too fast|too quickly|very fast|really fast)', voltage (sag|sags|drops), short flight time, flight time is short]
  no_fix: [no (gps|gps fix|gps lock|satellites|position fix), '(lost|loses|losing) (gps|satellites)', '(will not|can not|does not) get a (fix|lock|gps fix|gps lock)', (few|not enough) satellites]
  link_loss: ['(rc|signal|link|radio|connection) (lost|loss|drops|cuts out|keeps dropping|keeps cutting out)', '(loses|losing) (signal|the link|the signal|connection)', manual control lost]
  no_connection: ['(will not|does not|can not|wont) connect', no (telemetry|heartbeat)]
  flyaway: [flyaway, '(flying|flew|flies) (away|off)', out of control, lost control]
  crash: [(crashed|hard landing), (after|had) (a|the) crash, fell out of the sky, hit a (tree|wall)]
  early_disarm: ['(disarms|disarmed|disarming) (itself|by itself|on its own|automatically|right after|before|after a few)']
  unasked_return: ['(returns|returned|returning|comes|came|goes|went) (|home|back) (by itself|on its own)', '(lands|landed) (by itself|on its own)', failsafe (triggered|activated)]
  sticks_ignored: ['(sticks|stick) (do not|does not) (work|respond)', (ignores|ignoring) (the|my) sticks, can not take over]

urgent: [fire, swelling, flyaway, crash, flip, overheating]

# One of these opens triage only beside a word of `trouble`. The first word is its spoken name.
parts:
  compass: [compass, compasses, magnetometer, mag, magnetic, heading]
  gps: [GPS, gnss, satellite, satellites]
  battery: [battery, batteries, voltage, lipo, pack]
  accelerometer: [accelerometer, accel]
  gyroscope: [gyroscope, gyro, imu]
  barometer: [barometer, baro]
  airspeed: [airspeed, pitot]
  estimator: [state estimate, estimator, ekf, attitude, local position, global position, velocity, position estimate, optical flow, vision]
  motor: [motors, motor, esc, escs]
  propeller: [propellers, propeller, prop, props]
  radio: [radio control, rc, transmitter, receiver, remote control]
  telemetry: [telemetry, ground station, qgroundcontrol, qgc, mavros]
  storage: [SD card, sd, logging]
  switch: [safety switch, safety button, kill switch]
  power: [power supply, power module, avionics power, usb]
  fence: [geofence, fence]
  offboard: [offboard]
  gimbal: [gimbal, camera]
  light: [light, led, lights, buzzer]

trouble: [error, errors, fault, faulty, fail, fails, failed, failure, failing, warning, problem, problems, issue,
          wrong, broken, bad, dead, inconsistent, interference, bias, missing, unhealthy, unstable, glitch,
          invalid, uncalibrated, hot, noise, noisy, beeping, blinking, flashing, cracked, damaged, stuck,
          weak, poor, denied, rejected, not working, does not work, will not work, not responding]
