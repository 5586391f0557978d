find_package(GTest REQUIRED)

# cuda_lint_unit_test(NAME SOURCES file... USES library...)
function(cuda_lint_unit_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  set_property(GLOBAL APPEND PROPERTY CUDA_LINT_UNIT_TESTS ${name})
  target_link_libraries(${name} PRIVATE ${ARG_USES} GTest::gtest_main)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test/unit)
endfunction()

# Each folder holds the tests of the library of the same name.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite ${suites})
  get_filename_component(folder ${suite} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
