# On the ROS wheels, the Python generator's targets export the include folders of whichever Python
# built them. CMake rejects one that is missing, or inside the source tree. Nothing needs them.
function(forget_python_include_folders)
  get_directory_property(imported IMPORTED_TARGETS)
  get_directory_property(built BUILDSYSTEM_TARGETS)
  set(targets ${imported} ${built})
  list(FILTER targets INCLUDE REGEX "__rosidl_generator_py$")
  foreach(target IN LISTS targets)
    set_target_properties(${target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "")
  endforeach()
endfunction()
cmake_language(DEFER CALL forget_python_include_folders)
