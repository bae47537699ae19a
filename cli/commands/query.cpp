#include <fmt/core.h>

#include "cli/answers.h"
#include "cli/commands/commands.h"
#include "cli/console.h"
#include "formats/text/line_reader.h"
#include "formats/text/position_list.h"
#include "formats/text/strings.h"

namespace posdb::cli {
namespace {

constexpr Parameter kPositions = operand(
    "POSITION", "Such as 'X.O/.X./...' or 'b2 a1'; by default, one on each line of standard input",
    Parameter::Kind::Many);

int run(const Arguments& arguments) {
  const AnswerStyle style = read_style(arguments);
  const auto table = open_table(arguments[kTable]);
  const Notation notation(table->game());
  int status = kDone;
  const auto respond = [&](std::string_view input, auto read, auto where) {
    std::optional<Position> position;
    try {
      position = read(input);
    } catch (const InputError& error) {
      print_line(refusal(input, error.what(), style));
      tell(fmt::format("{}: {}", where(), error.what()));
      status = kFailed;
    }
    if (position) print_line(answer(*table, notation, *position, table->outcome(*position), style));
  };

  for (const std::string& word : arguments.all(kPositions)) {
    respond(
        word, [&](std::string_view text) { return notation.parse(text); },
        [&] { return "position " + quote(word); });
  }
  if (arguments.has(kPositions)) return status;

  LineReader in = LineReader::from_standard_input();
  PositionList list(notation);
  while (const auto line = in.next()) {
    respond(
        *line, [&](std::string_view text) { return list.read(text); }, [&] { return in.where(); });
    if (!in.ready()) flush();  // The writer may be waiting for this answer.
  }
  return status;
}

}  // namespace

Command query_command() {
  return {"query",
          "Print the class of each position, from a table",
          "posdb query hex5.posdb 'c3 b4' --moves",
          {kTable, kPositions, kMoves, kToMove, kJson},
          run};
}

}  // namespace posdb::cli
