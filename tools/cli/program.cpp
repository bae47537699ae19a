#include "tools/cli/program.h"

#include <csignal>
#include <new>

#include "solver/frontier/ranks.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console/command_line.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"

namespace posdb::cli {

namespace {

std::vector<Command> every_command() {
  std::vector<Command> commands;
  const auto add = [&](std::string_view task, std::initializer_list<Command> some) {
    for (const Command& command : some) commands.emplace_back(command).task = task;
  };
  // Scripts look for the list under the word "Subcommands:".
  add("Subcommands:\n\nMake and check tables",
      {generate_command::describe(), info_command::describe(), verify_command::describe()});
  add("Ask about positions", {query_command::describe(), solve_command::describe(),
                              show_command::describe(), tree_command::describe()});
  add("Study values and graphs", {value_command::describe(), compare_command::describe(),
                                  sweep_command::describe(), graph_command::describe()});
  add("Benchmark and train",
      {export_command::describe(), judge_command::describe(), baseline_command::describe()});
  add("Play", {play_command::describe(), gtp_command::describe(), serve_command::describe()});
  return commands;
}

int run_one_of(std::span<const Command> commands, const Registry& registry,
               Communicator* communicator, int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // So that a file size limit is an error, and not a death.
  std::signal(SIGPIPE, SIG_DFL);  // So that a closed pipe ends us quietly, whoever started us.
  try {
    const int status = dispatch(commands, registry, communicator, {argv + 1, argv + argc});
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

}  // namespace

int run_program(const Registry& registry, int argc, char** argv) {
  return run_one_of(every_command(), registry, nullptr, argc, argv);
}

int refuse_lone_task() {
  tell(
      "several tasks were started, but MPI did not join them, so each would do the whole job; "
      "start them with srun --mpi=pmix, or with the mpirun of the MPI that built posdb-mpi");
  return kFailed;
}

int run_rank(const Registry& registry, Communicator& communicator, int argc, char** argv) {
  if (communicator.rank() > 0) {
    std::signal(SIGXFSZ, SIG_IGN);
    supervise(
        Arguments({}, registry, nullptr).with(kQuiet),
        [&](const Resources& resources) { frontier::follow(communicator, *resources.control); },
        Stopping::SavesFirst);
    return kDone;
  }
  std::vector<Command> commands = every_command();
  std::erase_if(commands, [](const Command& command) {
    return command.name != "generate" && command.name != "verify";
  });
  const int status =
      run_one_of(commands, registry, communicator.size() > 1 ? &communicator : nullptr, argc, argv);
  communicator.end("");
  return status;
}

}  // namespace posdb::cli
