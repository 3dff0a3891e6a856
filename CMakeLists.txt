cmake_minimum_required(VERSION 3.22)
project(voice_intent)
include(cmake/ros_wheels.cmake)

find_package(ament_cmake REQUIRED)
find_package(action_msgs REQUIRED)
find_package(builtin_interfaces REQUIRED)
find_package(rosidl_default_generators REQUIRED)
find_package(mavros_msgs QUIET)

file(GLOB interfaces RELATIVE "${CMAKE_SOURCE_DIR}" CONFIGURE_DEPENDS
  msg/*.msg srv/*.srv action/*.action)
rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces}
  DEPENDENCIES action_msgs builtin_interfaces)

# rosidl has made the Python package, so the sources go beside its modules as plain files.
ament_get_python_install_dir(python_dir)
set(python_package_dir "${python_dir}/${PROJECT_NAME}")
# One by one, because --symlink-install copies a directory that has a REGEX.
file(GLOB sources CONFIGURE_DEPENDS src/voice_intent/*)
list(FILTER sources EXCLUDE REGEX "/(__init__\\.py|__pycache__|config|requirements)$")
foreach(source IN LISTS sources)
  if(IS_DIRECTORY "${source}")
    install(DIRECTORY "${source}" DESTINATION "${python_package_dir}"
      PATTERN "__pycache__" EXCLUDE PATTERN "*.pyc" EXCLUDE)
  else()
    install(FILES "${source}" DESTINATION "${python_package_dir}")
  endif()
endforeach()
install(DIRECTORY config requirements DESTINATION "${python_package_dir}")

install(DIRECTORY launch systemd DESTINATION share/${PROJECT_NAME})
install(FILES config/fleet.yaml config/indoor.yaml config/params.yaml
  DESTINATION share/${PROJECT_NAME}/config)

function(install_program template name destination)
  set(program "${CMAKE_BINARY_DIR}/executables/${name}")
  # --symlink-install links to this very file, so it must be executable itself.
  configure_file(cmake/${template} "${program}" @ONLY FILE_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  install(PROGRAMS "${program}" DESTINATION ${destination})
endfunction()
foreach(node IN ITEMS bridge console dialog fleet intent recorder sim voice)
  install_program(node.in ${node}_node lib/${PROJECT_NAME})
endforeach()
install_program(voice-intent voice-intent bin)

if(NOT mavros_msgs_FOUND)
  include(cmake/standins.cmake)
endif()

if(BUILD_TESTING)
  find_package(launch_testing_ament_cmake REQUIRED)
  foreach(flight IN ITEMS sim fleet)
    add_launch_test(test/launch/${flight}_flight.py TARGET ${flight}_flight TIMEOUT 600
      APPEND_ENV "PYTHONPATH=${CMAKE_SOURCE_DIR}")
  endforeach()
endif()

ament_export_dependencies(rosidl_default_runtime)
ament_package()
