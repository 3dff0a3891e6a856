<?xml version="1.0"?>
<!-- Everything, on the built-in simulator. It also takes the arguments of both.launch.xml. -->
<launch>
  <arg name="vehicle_class" default="multicopter"
       description="multicopter, fixed_wing, vtol, rover or boat."/>
  <arg name="speed" default="1.0" description="Times real time."/>

  <include file="$(find-pkg-share voice_intent)/launch/both.launch.xml">
    <arg name="use_sim_time" value="true"/>
    <arg name="allow_text_commands" value="true"/>
    <arg name="places_file" value=""/>
  </include>
  <node pkg="voice_intent" exec="sim_node" namespace="$(var namespace)" output="screen">
    <param name="vehicle_class" value="$(var vehicle_class)"/>
    <param name="speed" value="$(var speed)"/>
    <param from="$(var params_file)"/>
  </node>
</launch>
