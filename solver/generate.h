#pragma once

#include <memory>
#include <string>

#include "formats/table/table_reader.h"
#include "solver/engines.h"

namespace posdb {

/// What `generate` would do.
struct Plan {
  std::string engine;
  Count positions;  ///< At most.
  Forecast forecast;
  std::optional<Obstacle> obstacle;
};

/// Solves every position of a game into a table file. Whatever happens, the file at `path` is
/// either as it was, or whole. Its bytes depend neither on the resources nor on interruptions.
/// A job that cannot fit is refused at the start, and `notify` is told of one that may not.
void generate(const Game& game, FileSystem& files, const std::string& path,
              const JobOptions& options = {});

/// Whether a table gets depths, if the user has asked for them or for none. A game that can repeat
/// does by default, since they are what makes a winner's play end. Throws InputError if both are
/// asked.
bool stores_depth(const Game& game, bool depth, bool no_depth);

/// Throws FileError unless `table` is what `generate` would write, and DamagedFile unless it is
/// intact.
void check_existing(const TableReader& table, const Game& game, const JobOptions& options);

/// What `generate` would do, without doing it, on a machine that has the resources given.
Plan plan(const Game& game, FileSystem& files, const std::string& path,
          const JobOptions& options = {});

/// Solves a game into a table that lives in memory.
std::unique_ptr<TableReader> solve_in_memory(const Game& game, JobOptions options = {});

}  // namespace posdb
