# Debian's Python packages belong to the system's interpreter, which may not be first on the path.
find_program(Python_EXECUTABLE python3 HINTS /usr/bin)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED)

Python_add_library(_core MODULE WITH_SOABI)
posdb_sources(_core boards.cpp core.cpp jobs.cpp suites.cpp table.cpp)
target_link_libraries(_core PRIVATE posdb_api posdb_tools pybind11::headers)
target_compile_options(_core PRIVATE ${POSDB_FRONT_FLAGS})

install(TARGETS _core posdb DESTINATION posdb COMPONENT python EXCLUDE_FROM_ALL)
