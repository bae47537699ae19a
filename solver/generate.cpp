#include "solver/generate.h"

#include <fmt/core.h>

#include "formats/io/staged_file.h"
#include "solver/diagram/engine.h"

namespace posdb {

void generate(const Game& game, FileSystem& files, const std::string& path,
              const GenerateOptions& options) {
  const auto check_way_is_clear = [&] {
    if (!options.replace && files.exists(path)) {
      throw FileError(fmt::format(
          "{}: already exists; give --force to replace it, or --skip-existing to keep it", path));
    }
  };
  check_way_is_clear();
  StagedFile staged(files, path);
  ContainerWriter out(staged.file());
  Header header;
  header.game = game.spec();
  run_job(options.resources, [&](MemoryBudget& budget, JobControl& control) {
    diagram::solve(game, budget, control, out, header);
    control.check();
  });
  out.finish(encode(header));
  check_way_is_clear();
  staged.commit();
}

std::unique_ptr<Table> solve_in_memory(const Game& game, const GenerateOptions& options) {
  const std::unique_ptr<FileSystem> files = make_memory_file_system();
  const std::string path = "(in memory)";
  generate(game, *files, path, options);
  return std::make_unique<Table>(*files, path);
}

}  // namespace posdb
