#pragma once

#include <memory>
#include <string>

#include "formats/table/table.h"
#include "solver/plan.h"
#include "solver/runtime/resources.h"

namespace posdb {

struct GenerateOptions {
  Resources resources;
  std::optional<Engine> engine;  ///< By default, the better one.
  std::size_t kernel = 0;        ///< Which of frontier::available_kernels() to use.
  bool replace = false;          ///< Whether a file that is already at the path may go.
};

/// Solves every position of a game into a table file. Whatever happens, the file at `path` is
/// either as it was, or whole. Its bytes do not depend on the resources.
void generate(const Game& game, FileSystem& files, const std::string& path,
              const GenerateOptions& options = {});

/// What `generate` would do, without doing it.
Plan plan(const Game& game, FileSystem& files, const std::string& path,
          const GenerateOptions& options = {});

/// Solves a game into a table that lives in memory.
std::unique_ptr<Table> solve_in_memory(const Game& game, const GenerateOptions& options = {});

}  // namespace posdb
