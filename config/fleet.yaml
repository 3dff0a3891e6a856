# Copy this file, change it, and pass it to fleet.launch.xml as params_file:=FILE.
/**/fleet:
  ros__parameters:
    vehicles:
      - alpha|一号机|1号机=/alpha
      - bravo|二号机|2号机=/bravo
      - charlie|三号机|3号机=/charlie
/**/voice:
  ros__parameters:
    call_signs: [alpha, bravo, charlie, 一号机, 二号机, 三号机]
