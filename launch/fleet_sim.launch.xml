<?xml version="1.0"?>
<!-- Three simulated vehicles, alpha, bravo and charlie, and one operator in /fleet.
     It takes the arguments of fleet.launch.xml. -->
<launch>
  <group>
    <include file="$(find-pkg-share voice_intent)/launch/vehicle.launch.xml">
      <arg name="namespace" value="alpha"/>
      <arg name="places_file" value=""/>
      <arg name="dialog" value="false"/>
      <arg name="console" value="false"/>
    </include>
    <node pkg="voice_intent" exec="sim_node" namespace="alpha" output="screen">
      <param from="$(var params_file)"/>
    </node>
  </group>
  <group>
    <include file="$(find-pkg-share voice_intent)/launch/vehicle.launch.xml">
      <arg name="namespace" value="bravo"/>
      <arg name="places_file" value=""/>
      <arg name="dialog" value="false"/>
      <arg name="console" value="false"/>
    </include>
    <node pkg="voice_intent" exec="sim_node" namespace="bravo" output="screen">
      <param from="$(var params_file)"/>
    </node>
  </group>
  <group>
    <include file="$(find-pkg-share voice_intent)/launch/vehicle.launch.xml">
      <arg name="namespace" value="charlie"/>
      <arg name="places_file" value=""/>
      <arg name="dialog" value="false"/>
      <arg name="console" value="false"/>
    </include>
    <node pkg="voice_intent" exec="sim_node" namespace="charlie" output="screen">
      <param from="$(var params_file)"/>
    </node>
  </group>
  <include file="$(find-pkg-share voice_intent)/launch/fleet.launch.xml"/>
</launch>
