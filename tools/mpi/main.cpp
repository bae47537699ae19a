#include <cstdlib>

#include "tools/cli/program.h"
#include "tools/mpi/mpi_communicator.h"

namespace {

/// Whether the launcher says that it started other tasks beside this one. An mpirun may itself run
/// under Slurm, so it is asked first.
bool is_one_of_several_tasks() {
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    if (const char* const tasks = secure_getenv(name)) return std::strtol(tasks, nullptr, 10) > 1;
  }
  return false;
}

}  // namespace

int main(int argc, char** argv) {
  const bool expects_others = is_one_of_several_tasks();
  posdb::MpiCommunicator communicator(/*piece_bytes=*/1 << 30);
  if (expects_others && communicator.size() == 1) return posdb::cli::refuse_lone_task();
  return posdb::cli::run_rank(posdb::built_in_games(), communicator, argc, argv);
}
