# The Python module and the tests take these objects too.
add_library(posdb_api OBJECT)
posdb_sources(posdb_api generate.cpp table.cpp table_batches.cpp table_info.cpp value.cpp)
target_link_libraries(posdb_api PUBLIC posdb_tools)

# One shared library holds every layer, so its users need none of our dependencies' headers.
add_library(posdb_library SHARED)
add_library(posdb::posdb ALIAS posdb_library)
target_link_libraries(posdb_library PRIVATE posdb_api)
target_compile_features(posdb_library PUBLIC cxx_std_20)
target_include_directories(posdb_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
# Structs may gain members, so programs are built again for each minor version.
set_target_properties(posdb_library PROPERTIES OUTPUT_NAME posdb EXPORT_NAME posdb
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

if(NOT POSDB_INSTALL)
  return()
endif()
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/posdb)
write_basic_package_version_file(posdbConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
set(programs posdb)
if(TARGET posdb-mpi)
  list(APPEND programs posdb-mpi)
endif()
# ./setup builds only the program, so installing first builds the rest.
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND \"${CMAKE_COMMAND}\"
  --build \"${CMAKE_BINARY_DIR}\" --config \"$<CONFIG>\" --target posdb_library ${programs})")
install(TARGETS ${programs})
install(TARGETS posdb_library EXPORT posdb INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/posdb TYPE INCLUDE)
install(EXPORT posdb NAMESPACE posdb:: FILE posdbConfig.cmake DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/posdbConfigVersion.cmake DESTINATION ${package_folder})
