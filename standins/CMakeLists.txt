# Builds one stand-in interface package, named by STANDIN, with the packages in STANDIN_DEPENDS.
cmake_minimum_required(VERSION 3.22)
project(${STANDIN})

find_package(ament_cmake REQUIRED)
find_package(rosidl_default_generators REQUIRED)
foreach(dependency IN LISTS STANDIN_DEPENDS)
  find_package(${dependency} REQUIRED)
endforeach()

file(GLOB interfaces RELATIVE "${CMAKE_SOURCE_DIR}" msg/*.msg srv/*.srv)
rosidl_generate_interfaces(${PROJECT_NAME} ${interfaces} DEPENDENCIES ${STANDIN_DEPENDS})
ament_export_dependencies(rosidl_default_runtime)
ament_package()
