#include "tools/cli/console/command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "formats/text/strings.h"
#include "tools/cli/console/console.h"

// CLI11 is slow to compile, so this is the one file that includes it.

namespace posdb::cli {
namespace {

/// Put before a word that CLI11 must pass on as it is.
constexpr char kShield = '\x01';

/// Positions and expressions may start with a dash, as -o--x---- and -^ do, and are never options.
bool is_operand(const std::vector<std::string>& words, std::size_t i, const Command& command) {
  const std::string& word = words[i];
  const bool is_last = i + 1 == words.size();
  if (word == "--") return is_last;
  if (word == "-o" && std::ranges::count(command.parameters, "--output", &Parameter::key) > 0) {
    return is_last ? std::ranges::count(words, word) > 1 : words[i + 1].starts_with('-');
  }
  if (!word.starts_with('-')) return false;
  const std::string_view rest =
      std::string_view(word).substr(std::min(word.size(), word.find_first_not_of('-')));
  const bool is_cells = rest.find_first_not_of("-_./, \t\nxobwrXOBWR") == std::string_view::npos;
  const bool starts_with_letter =
      !rest.empty() && to_upper(rest[0]) >= 'A' && to_upper(rest[0]) <= 'Z';
  return is_cells || !starts_with_letter ||
         (word[1] != '-' && std::string_view("vTM").find(rest[0]) != std::string_view::npos);
}

void shield_operands(std::vector<std::string>& words, const Command& command) {
  const std::vector<std::string> given = words;
  for (std::size_t i = 1; i < words.size(); ++i) {
    // CLI11 also splits a word in brackets at its commas, and drops an empty one.
    if (is_operand(given, i, command) || given[i].empty() || given[i].starts_with('['))
      words[i].insert(0, 1, kShield);
  }
}

void declare(CLI::App& app, const Command& command) {
  CLI::App* const parser =
      app.add_subcommand(std::string(command.name), std::string(command.summary));
  parser->group(std::string(command.task));
  parser->footer(fmt::format("Example:\n  {}", command.example));
  for (const Parameter& parameter : command.parameters) {
    const std::string names(parameter.names);
    const std::string help(parameter.help);
    if (parameter.kind == Parameter::Kind::Flag) {
      parser->add_flag(names, help)->disable_flag_override();
      continue;
    }
    CLI::Option* const option =
        parser->add_option(names, help)->type_name(std::string(parameter.value));
    option->required(parameter.kind == Parameter::Kind::Required);
    if (parameter.kind == Parameter::Kind::Many) option->expected(0, -1)->allow_extra_args();
    if (parameter.kind == Parameter::Kind::Repeated) option->take_all();
  }
}

Arguments collect(const CLI::App& parser, const Command& command, const Registry& registry,
                  Communicator* communicator) {
  Arguments arguments(command.parameters, registry, communicator);
  for (const Parameter& parameter : command.parameters) {
    std::vector<std::string> values = parser.get_option(std::string(parameter.key()))->results();
    for (std::string& value : values)
      value.erase(0, static_cast<std::size_t>(value.starts_with(kShield)));
    if (!values.empty()) arguments.set(parameter, std::move(values));
  }
  return arguments;
}

}  // namespace

int dispatch(std::span<const Command> commands, const Registry& registry,
             Communicator* communicator, std::vector<std::string> words) {
  CLI::App app("posdb solves every position of a two-player game, and answers from the table.",
               "posdb");
  app.set_version_flag("--version", "posdb " POSDB_VERSION);
  app.footer("Example:\n  posdb generate 'hex:5x5' -o hex5.posdb && posdb show hex5.posdb 'c3'");
  app.require_subcommand(1);
  const auto command =
      words.empty() ? commands.end() : std::ranges::find(commands, words[0], &Command::name);
  // Only the help needs them all, and declaring them shows in the time of a small job.
  for (const Command& each : command == commands.end() ? commands : std::span(command, 1))
    declare(app, each);

  if (words.empty()) throw UsageError("give a command\n\n" + app.help());
  if (command != commands.end()) {
    shield_operands(words, *command);
  } else if (!words[0].starts_with('-')) {
    throw UsageError(fmt::format("unknown command {}; see posdb --help", quote(words[0])));
  }
  try {
    std::ranges::reverse(words);  // As CLI11 wants them.
    app.parse(words);
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    return kDone;
  } catch (const CLI::CallForVersion& version) {
    print_line(version.what());
    return kDone;
  } catch (const CLI::ParseError& error) {
    std::string message = error.what();
    if (dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr) {  // It lists them backwards.
      message = CLI::ExtrasError(app.remaining_for_passthrough(true)).what();
    }
    std::erase(message, kShield);
    throw UsageError(
        fmt::format("{}; see posdb {}--help", message,
                    command == commands.end() ? "" : std::string(command->name) + " "));
  }
  if (command == commands.end()) throw UsageError("the command comes first; see posdb --help");
  const Arguments arguments =
      collect(*app.get_subcommands().front(), *command, registry, communicator);
  try {
    arguments.files().add_standard_streams();
    return command->run(arguments);
  } catch (const UsageError&) {
    throw;
  } catch (const Error& error) {
    throw Error(arguments.with_flags(error.what()));
  }
}

}  // namespace posdb::cli
