#pragma once

#include "generator/encoding/outcome.h"
#include "tools/cli/console/command.h"

namespace posdb::cli::play_command {

/// What a line may ask for, other than a move.
enum class Request : std::uint8_t { Move, Quit, Help, Hint, Undo };

/// `word` is in lower case.
Request request_named(std::string_view word);

struct SumOptions {
  Side first;
  Side person;
  bool always_hints;
  double seconds;  ///< For each turn.
};

/// Plays a sum such as [nim:3,4] + 1/2 against the person at the terminal.
void play_sum(const Arguments& arguments, std::string_view expression, const SumOptions& options);

}  // namespace posdb::cli::play_command
