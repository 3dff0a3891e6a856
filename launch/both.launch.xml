<?xml version="1.0"?>
<!-- The vehicle and the operator on one computer. It takes the arguments of both. -->
<launch>
  <arg name="voice" default="true" description="Run the voice node."/>

  <include file="$(find-pkg-share voice_intent)/launch/vehicle.launch.xml"/>
  <include file="$(find-pkg-share voice_intent)/launch/operator.launch.xml" if="$(var voice)"/>
</launch>
