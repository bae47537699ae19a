#pragma once

#include "formats/notation/notation.h"
#include "generator/rules/oracle.h"

namespace posdb {

/// A position of a test suite or a training set.
struct Example {
  Position position;
  Outcome outcome = Outcome::Illegal;
  Side mover = Side::Left;
  std::vector<Option> options;  ///< The mover's, if they were asked for.

  Result result() const { return result_for(outcome, mover); }
};

enum class RowFormat : std::uint8_t { Tsv, Csv, JsonLines };

/// "tsv", "csv" or "jsonl". Throws InputError.
RowFormat parse_row_format(std::string_view text);

/// Spells examples as lines, without their endings.
class ExampleWriter {
 public:
  /// With moves, a row also has the mover, the result, the best moves, and the depth if
  /// `with_depth`.
  ExampleWriter(const Oracle& oracle, RowFormat format, bool with_moves, bool with_depth)
      : oracle_(oracle),
        notation_(oracle.game()),
        format_(format),
        with_moves_(with_moves),
        with_depth_(with_moves && with_depth) {}

  /// Nothing in JSON Lines.
  std::optional<std::string> header() const;
  std::string row(const Example& example) const;

 private:
  std::string join(const std::vector<std::string>& fields) const;

  const Oracle& oracle_;
  Notation notation_;
  RowFormat format_;
  bool with_moves_;
  bool with_depth_;
};

}  // namespace posdb
