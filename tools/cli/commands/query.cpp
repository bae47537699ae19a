#include <fmt/format.h>

#include "formats/notation/position_list.h"
#include "formats/report/answer_queue.h"
#include "formats/text/line_reader.h"
#include "formats/text/strings.h"
#include "tools/cli/commands/answerer.h"
#include "tools/cli/commands/commands.h"
#include "tools/cli/console/console.h"
#include "tools/cli/console/supervisor.h"

namespace posdb::cli::query_command {
namespace {

constexpr Parameter kPositions = operand(
    "POSITION", "Such as 'X.O/.X./...' or 'b2 a1'; by default, one on each line of standard input",
    Parameter::Kind::Many);

int query_book(const Arguments& arguments, const TableReader& book,
               const std::optional<GameRecord>& record) {
  const std::unique_ptr<Solver> solver = solver_for_book(arguments, book, /*whole_game=*/false);
  Answerer answerer(arguments, *solver);
  if (record) answerer.answer(position_of(arguments, record, book.game()).value());
  if (record || arguments.has(kPositions)) return answerer.answer_each(arguments.all(kPositions));
  return answerer.answer_each(LineReader::from_standard_input());
}

int run(const Arguments& arguments) {
  const std::optional<GameRecord> record = read_record(arguments);
  const AnswerStyle style = read_style(arguments);
  const auto table = open_table(arguments, arguments[kTable]);
  if (table->is_book()) return query_book(arguments, *table, record);
  const Notation notation(table->game());
  AnswerQueue queue(*table, notation, style, on_threads(read_resources(arguments).threads));
  int status = kDone;
  const auto take = [&](std::string_view input, auto read, auto where) {
    try {
      read(input);
    } catch (const InputError& error) {
      queue.refuse(input, error.what());
      tell(fmt::format("{}: {}", where(), error.what()));
      status = kFailed;
    }
  };

  if (record) queue.ask(position_of(arguments, record, table->game()).value());
  for (const std::string& word : arguments.all(kPositions)) {
    take(
        word, [&](std::string_view text) { queue.ask(notation.read(text)); },
        [&] { return "position " + quote(word); });
  }
  LineReader in = record || arguments.has(kPositions) ? LineReader::from_text("", "")
                                                      : LineReader::from_standard_input();
  PositionList list(notation, in);
  IllegalNotes notes(arguments, notation);
  while (const auto line = list.next()) {
    take(
        *line,
        [&](std::string_view /*row*/) {
          if (const auto position = list.read()) queue.ask(*position);
        },
        [&] { return list.where(); });
    // The writer may be waiting for these answers; but one that has sent many is likely to send
    // more.
    if (queue.full() || !list.ready(queue.size() > 1000 ? 20 : 0)) {
      queue.drain(print_line, std::ref(notes));
      flush();
    }
  }
  queue.drain(print_line, std::ref(notes));
  return status;
}

}  // namespace

Command describe() {
  return {"query",
          "Print the class of each position, from a table or an opening book",
          "posdb query hex5.posdb 'c3 b4' --moves",
          {kTable, kPositions, kSgf, kMoves, kToMove, kThreads, kMemory, kTimeLimit, kQuiet, kJson},
          run};
}

}  // namespace posdb::cli::query_command
