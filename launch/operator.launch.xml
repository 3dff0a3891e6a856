<?xml version="1.0"?>
<!-- The operator's computer: the microphone and the speaker. -->
<launch>
  <arg name="namespace" default="" description="The vehicle's namespace, such as drone1."/>
  <arg name="params_file" default="$(find-pkg-share voice_intent)/config/params.yaml"
       description="ROS parameters for every node. They outrank the launch arguments."/>
  <arg name="respawn" default="false" description="Restart a node that ends."/>

  <!-- Launch only warns of a missing file, and the nodes would run on their defaults. -->
  <let name="params_file_size" value="$(command 'wc -c &quot;$(var params_file)&quot;')"/>
  <node pkg="voice_intent" exec="voice_node" namespace="$(var namespace)" output="screen"
        respawn="$(var respawn)" respawn_delay="2.0">
    <param from="$(var params_file)"/>
  </node>
</launch>
