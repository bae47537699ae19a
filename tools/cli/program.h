#pragma once

#include "generator/games/registry.h"

namespace posdb::cli {

/// All that `main` does, for the games of `registry`. Returns the exit status.
int run_program(const Registry& registry, int argc, char** argv);

}  // namespace posdb::cli
