#include "tools/cli/program.h"
#include "tools/mpi/mpi_team.h"

int main(int argc, char** argv) {
  posdb::MpiTeam team(/*piece_bytes=*/1 << 30);
  return posdb::cli::run_rank(posdb::built_in_games(), team, argc, argv);
}
