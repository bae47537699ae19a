#pragma once

#include <string>
#include <string_view>

#include "formats/notation/notation.h"

namespace posdb {

/// The part of a Notation that depends on what the sites hold. Cells are letters, as in X.O/.X.,
/// and a move names its cells. Heaps are numbers, as in 1,0,4, and a move is the heaps after it.
/// Each function is as its namesake in Notation.
class Syntax {
 public:
  virtual ~Syntax() = default;

  virtual ParsedPosition read(const Notation& notation, std::string_view text) const = 0;
  virtual Move parse_move(const Notation& notation, const Position& position, Side mover,
                          std::string_view text) const = 0;
  virtual std::string spell(const Notation& notation, const Position& position) const = 0;
  virtual std::string spell(const Notation& notation, const Position& position,
                            const Move& move) const = 0;
  /// Whether a word, which has no gap in it, could stand in a position.
  virtual bool could_be_word(const Notation& notation, std::string_view word) const = 0;

  virtual bool has_letters() const = 0;
  virtual bool has_commas() const = 0;
  virtual std::string_view how_to_move() const = 0;

 protected:
  static constexpr std::string_view kGaps = " \t\r\n,";

  /// The forms that any game takes: a link, an array, or `start`. Throws InputError if the text is
  /// too long.
  static std::optional<ParsedPosition> read_common(const Notation& notation, std::string_view text);
};

const Syntax& cell_syntax();
const Syntax& heap_syntax();

}  // namespace posdb
