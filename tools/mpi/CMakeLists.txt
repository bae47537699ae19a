add_library(posdb_mpi_communicator STATIC mpi_communicator.cpp)
target_link_libraries(posdb_mpi_communicator PUBLIC posdb_solver MPI::MPI_CXX)

add_executable(posdb-mpi main.cpp)
target_link_libraries(posdb-mpi PRIVATE posdb_cli posdb_mpi_communicator)
set_target_properties(posdb-mpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
