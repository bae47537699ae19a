#pragma once

#include <algorithm>
#include <memory>
#include <span>

#include "formats/notation/notation.h"
#include "generator/game/oracle.h"

namespace posdb {

/// A position's value, with its mean and its temperature as numbers that sort.
struct Valuation {
  std::string value;
  double mean = 0;
  double temperature = 0;
};

/// A position of a test suite or a training set.
struct Example {
  Position position;
  Outcome outcome = Outcome::Illegal;
  Side mover = Side::Left;
  std::vector<Option> options;         ///< The mover's, if they were asked for.
  std::string_view difficulty;         ///< Its name, if it was asked for.
  std::optional<int> depth;            ///< If it was asked for, and this is no draw.
  std::optional<std::uint64_t> nodes;  ///< What a search needed for the result, if one found it.
  std::string moves;      ///< Those that led here, as `join_moves` writes them; or empty.
  bool has_class = true;  ///< If not, `outcome` tells only the mover's result.
  bool is_proved = true;  ///< If not, it is no row. A selection gives no such example.
  std::shared_ptr<const Valuation> valuation;  ///< If it was asked for.

  Result result() const { return result_for(outcome, mover); }
  /// Whether one of the options throws the result away.
  bool is_critical() const {
    return std::ranges::any_of(options, [&](const Option& one) { return one.result != result(); });
  }
  /// Whether just one of the options keeps the result.
  bool has_only_move() const { return std::ranges::count(options, result(), &Option::result) == 1; }
  /// Pons's, in a game that has scores, if depths were asked for.
  int score() const;
};

/// What a row has besides its position and its class.
struct Columns {
  bool result = false;  ///< With the side to move.
  bool best = false;
  bool depth = false;
  bool score = false;
  bool difficulty = false;
  bool nodes = false;
  bool moves = false;
  bool value = false;  ///< With its mean and its temperature.
};

enum class RowFormat : std::uint8_t { Tsv, Csv, JsonLines, Npz };

/// "tsv", "csv", "jsonl" or "npz". Throws InputError.
RowFormat parse_row_format(std::string_view text);

/// Spells examples as lines. Thread-safe.
class ExampleWriter {
 public:
  /// The format is one of text.
  ExampleWriter(const Game& game, RowFormat format, const Columns& columns);

  /// Nothing in JSON Lines.
  std::optional<std::string> header() const;
  /// Without its ending.
  std::string row(const Example& example) const;
  /// The same rows, each with its ending, and much quicker where no name needs quotes,
  /// and there are only the columns of a table.
  std::string lines(std::span<const Example> examples) const;

 private:
  void add_unquoted(const Example& example, std::string& text) const;
  std::string as_json(const Example& example) const;
  std::vector<std::string> best_of(const Example& example) const;
  std::string join(const std::vector<std::string>& fields) const;

  Notation notation_;
  RowFormat format_;
  Columns columns_;
  bool is_plain_;                          ///< Whether `add_unquoted` can write the rows.
  std::vector<std::string> single_moves_;  ///< [site][state], if it is plain and no piece moves.
};

}  // namespace posdb
