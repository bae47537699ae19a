#pragma once

#include <span>

#include "tools/cli/console/command.h"

namespace posdb::cli {

/// Runs the command that `words` name, or gives help, and returns the exit status.
int dispatch(std::span<const Command> commands, const Registry& registry,
             Communicator* communicator, std::vector<std::string> words);

}  // namespace posdb::cli
