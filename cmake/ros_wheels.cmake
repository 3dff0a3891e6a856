# Given as CMAKE_PROJECT_INCLUDE when building on the ROS wheels. Their Python generator targets
# export an include folder of the machine that built them, which CMake rejects.
function(forget_missing_include_folders)
  get_directory_property(targets IMPORTED_TARGETS)
  list(FILTER targets INCLUDE REGEX "__rosidl_generator_py$")
  foreach(target IN LISTS targets)
    set_target_properties(${target} PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "")
  endforeach()
endfunction()
cmake_language(DEFER CALL forget_missing_include_folders)
