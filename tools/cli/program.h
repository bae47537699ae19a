#pragma once

#include "generator/families/registry.h"
#include "solver/runtime/communicator.h"

namespace posdb::cli {

/// All that `main` does, for the games of `registry`. Returns the exit status.
int run_program(const Registry& registry, int argc, char** argv);

/// The same for one rank of a communicator, with the commands that can use one. Only the leader
/// prints, and fails.
int run_rank(const Registry& registry, Communicator& communicator, int argc, char** argv);
/// In place of that, for one of several tasks that finds itself alone in its communicator.
int refuse_lone_task();

}  // namespace posdb::cli
