<?xml version="1.0" encoding="UTF-8"?>
<!-- Fast DDS finds out that a message was lost only when its sender next asks, which by default is
     every 3 s. That is too long for a stop. It asks only while a message is unacknowledged. -->
<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <data_writer profile_name="voice_intent" is_default_profile="true">
    <times>
      <heartbeatPeriod>
        <sec>0</sec>
        <nanosec>50000000</nanosec>
      </heartbeatPeriod>
    </times>
  </data_writer>
</profiles>
