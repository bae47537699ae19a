#pragma once

#include "formats/notation/notation.h"
#include "formats/table/coverage.h"
#include "formats/table/table_reader.h"
#include "posdb/table.h"
#include "solver/shared_solver.h"

namespace posdb {

/// `table` is null for a game that is searched.
TableInfo describe_table(const TableReader* table, const Notation& notation);

/// Runs a job with the threads and the memory that are given, and stops it as the limits say.
void run_within(const SearchLimits& limits, const Resources& given,
                const std::function<void(const Resources&)>& job);

/// What the copies of a Table share.
struct Table::Parts {
  Parts(GamePtr rules, std::unique_ptr<const TableReader> stored, const TableOptions& options)
      : file(std::move(stored)),
        game(file ? file->game().shared_from_this() : std::move(rules)),
        // The rest is for the file's decoded chunks.
        resources{options.threads, options.memory - (file ? options.memory / 8 : 0)},
        turns_have_depth(options.depth || info.depth) {}

  /// Puts questions to the table, or else within the limits to the solver.
  template <class Questions>
  auto ask(const SearchLimits& limits, bool with_depth, const Questions& questions) const {
    if (!info.searches && (info.depth || !with_depth)) return questions(*file);
    decltype(questions(*file)) answer{};
    run_within(limits, resources, [&](const Resources& given) {
      answer = questions(SharedSolver::Client(solver, *given.control, with_depth));
    });
    return answer;
  }

  Position legal_position(std::string_view text, Side mover) const {
    Position position = notation.parse(text);
    if (!info.searches && !has_result(*file, position, mover)) file->check(position);
    if (!game->rules().legal(position))
      throw InputError("the position breaks the rules, so it has no moves: " +
                       notation.why_illegal(position));
    return position;
  }

  template <class Number>
  std::vector<Outcome> outcomes(const SearchLimits& limits, std::span<const Number> boards,
                                int threads) const;

  std::unique_ptr<const TableReader> file;  ///< Null for a game that is searched.
  GamePtr game;
  Notation notation{*game};
  TableInfo info = describe_table(file.get(), notation);
  Resources resources;
  SharedSolver solver{game, file.get(), resources};
  bool turns_have_depth;
};

}  // namespace posdb
