#pragma once

#include <span>

#include "formats/notation/notation.h"
#include "generator/game/oracle.h"

namespace posdb {

/// A position of a test suite or a training set.
struct Example {
  Position position;
  Outcome outcome = Outcome::Illegal;
  Side mover = Side::Left;
  std::vector<Option> options;  ///< The mover's, if they were asked for.
  std::string_view difficulty;  ///< Its name, if it was asked for.

  Result result() const { return result_for(outcome, mover); }
};

enum class RowFormat : std::uint8_t { Tsv, Csv, JsonLines, Npz };

/// "tsv", "csv", "jsonl" or "npz". Throws InputError.
RowFormat parse_row_format(std::string_view text);

/// Spells examples as lines. Thread-safe.
class ExampleWriter {
 public:
  /// The format is one of text. With moves, a row also has the mover, the result, the best moves,
  /// and the depth if `with_depth`.
  ExampleWriter(const Oracle& oracle, RowFormat format, bool with_moves, bool with_depth,
                bool with_difficulty = false);

  /// Nothing in JSON Lines.
  std::optional<std::string> header() const;
  /// Without its ending.
  std::string row(const Example& example) const;
  /// The same rows, each with its ending, and much quicker where no name needs quotes.
  std::string lines(std::span<const Example> examples) const;

 private:
  void add_unquoted(const Example& example, std::string& text) const;
  std::string join(const std::vector<std::string>& fields) const;

  const Oracle& oracle_;
  Notation notation_;
  RowFormat format_;
  bool with_moves_;
  bool with_depth_;
  bool with_difficulty_;
  bool needs_quotes_;
  std::vector<std::string>
      single_moves_;  ///< [site][state], unless `needs_quotes_` or pieces move.
};

}  // namespace posdb
