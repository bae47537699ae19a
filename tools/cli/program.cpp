#include "tools/cli/program.h"

#include <array>
#include <csignal>
#include <new>

#include "tools/cli/commands/commands.h"
#include "tools/cli/console/command_line.h"
#include "tools/cli/console/console.h"

namespace posdb::cli {

int run_program(const Registry& registry, int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // So that a file size limit is an error, and not a death.
  std::signal(SIGPIPE, SIG_DFL);  // So that a closed pipe ends us quietly, whoever started us.
  try {
    const std::array commands = {
        generate_command::describe(), query_command::describe(),    info_command::describe(),
        verify_command::describe(),   solve_command::describe(),    show_command::describe(),
        tree_command::describe(),     value_command::describe(),    compare_command::describe(),
        sweep_command::describe(),    graph_command::describe(),    export_command::describe(),
        judge_command::describe(),    baseline_command::describe(), play_command::describe(),
        gtp_command::describe(),      serve_command::describe()};
    const int status = dispatch(commands, registry, {argv + 1, argv + argc});
    flush();
    return status;
  } catch (const UsageError& error) {
    tell(error.what());
    return kWrongUsage;
  } catch (const std::bad_alloc&) {
    tell("out of memory");
  } catch (const std::exception& error) {
    tell(error.what());
  }
  return kFailed;
}

}  // namespace posdb::cli
