file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
set(embedded ${pages}
  ${CMAKE_CURRENT_SOURCE_DIR}/Html.css ${CMAKE_CURRENT_SOURCE_DIR}/Html.js)
add_custom_command(OUTPUT Embedded.cpp
  COMMAND ${CMAKE_COMMAND} "-DFILES=${embedded}" -DOUTPUT=Embedded.cpp
    -P ${CMAKE_CURRENT_SOURCE_DIR}/Embed.cmake
  DEPENDS Embed.cmake ${embedded}
  VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
cuda_lint_library(cudalint-report
  SOURCES ${sources} ${CMAKE_CURRENT_BINARY_DIR}/Embedded.cpp
  USES cudalint-support
  PRECOMPILE <llvm/ADT/StringExtras.h> <llvm/Support/JSON.h> <map>)
set_source_files_properties(Sarif.cpp PROPERTIES
  COMPILE_DEFINITIONS CUDA_LINT_VERSION="${PROJECT_VERSION}")
