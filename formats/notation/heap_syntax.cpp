// Positions and moves on heaps. A position is their sizes, 1,0,4, and so is a move: the heaps
// after it.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "formats/notation/move_list.h"
#include "formats/notation/syntax.h"
#include "formats/text/fields.h"
#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {
namespace {

class HeapSyntax final : public Syntax {
 public:
  /// Heaps, or a list of moves, each of which is the heaps after it.
  ParsedPosition read(const Notation& notation, std::string_view text) const override {
    if (std::optional<ParsedPosition> common = read_common(notation, text))
      return std::move(*common);
    text = trim(text);
    const Game& game = notation.game();
    if (text.starts_with("(0): ") || text.starts_with("(1): "))  // OpenSpiel's, with its player.
      return {parse_heaps(notation, text.substr(5)), kSides[text[1] - '0']};
    const std::vector<std::string> moves = split_moves(notation, text);
    const auto is_whole = [&](std::string_view word) {
      return is_turn_word(word) ||
             (has(word, ',') == (game.sites() > 1) && trim(word, ",") == word);
    };
    const bool is_list = std::ssize(words(text, kGaps)) > game.sites() &&
                         (moves.size() > 1 || (moves.size() == 1 && moves[0] != text));
    if (is_list && std::ranges::all_of(moves, is_whole)) return play_moves(notation, moves);
    return {parse_heaps(notation, text)};
  }

  Move parse_move(const Notation& notation, const Position& position, Side mover,
                  std::string_view text) const override {
    const Position next = parse_heaps(notation, text);
    const std::vector<Move> moves = notation.game().rules().moves(position, mover);
    const auto move = std::ranges::find_if(moves, [&](const Move& one) {
      return next[one.site()] == one.to() && after(position, one) == next;
    });
    if (move == moves.end()) throw InputError("a move makes one heap smaller");
    return *move;
  }

  std::string spell(const Notation& /*notation*/, const Position& position) const override {
    return fmt::to_string(fmt::join(position, ","));
  }

  std::string spell(const Notation& notation, const Position& position,
                    const Move& move) const override {
    return spell(notation, after(position, move));
  }

  bool could_be_word(const Notation& /*notation*/, std::string_view word) const override {
    return is_digit(word[0]);
  }

  bool has_letters() const override { return false; }
  bool has_commas() const override { return true; }
  std::string_view how_to_move() const override { return "the heaps after your move"; }

 private:
  static Position parse_heaps(const Notation& notation, std::string_view text) {
    const Game& game = notation.game();
    refuse_empty_fields(text);
    const auto heaps = words(text, kGaps);
    const GameSpec& spec = game.spec();
    if (heaps.size() != spec.heaps.size()) {
      throw InputError(fmt::format("{}, where {} has {}", counted(heaps.size(), "heap"), spec.name,
                                   spec.heaps.size()));
    }
    Position position;
    for (std::size_t heap = 0; heap < heaps.size(); ++heap) {
      const std::optional<int> size = parse_natural(heaps[heap]);
      if (!size || *size > spec.heaps[heap]) {
        throw InputError(fmt::format("heap {} must be from 0 to {}, not {}", heap + 1,
                                     spec.heaps[heap], quote(heaps[heap])));
      }
      position.push_back(static_cast<State>(*size));
    }
    return position;
  }
};

}  // namespace

const Syntax& heap_syntax() {
  static const HeapSyntax kSyntax;
  return kSyntax;
}

}  // namespace posdb
