# The page goes into the program as one document, with its style and scripts inside it.
file(GLOB parts CONFIGURE_DEPENDS page/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
foreach(part ${parts})
  get_filename_component(name ${part} NAME)
  file(READ ${part} text)
  # The scripts become one module, so they need no imports, and their names must all differ.
  string(REGEX REPLACE "\nimport [^;]*;" "" ${name} "${text}")
endforeach()
string(CONFIGURE "${index.html}" page @ONLY)
file(CONFIGURE OUTPUT assets.cpp @ONLY CONTENT [[
#include "tools/web/assets.h"
std::string_view posdb::web::page() { return R"page(@page@)page"; }
]])

add_library(posdb_site STATIC
  search_queue.cpp site.cpp views.cpp ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
target_link_libraries(posdb_site PUBLIC posdb_tools)
target_compile_options(posdb_site PRIVATE ${POSDB_FRONT_FLAGS})

add_library(posdb_server STATIC server.cpp)
target_link_libraries(posdb_server PUBLIC posdb_site PRIVATE Boost::headers)
target_compile_options(posdb_server PRIVATE ${POSDB_FRONT_FLAGS})
