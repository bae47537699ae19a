#include "formats/report/training_set.h"

#include <algorithm>

#include "formats/notation/board_numbers.h"

namespace posdb {
namespace {

/// In `move_results`, where there is no move. It is below a loss, so a maximum ignores it.
constexpr int kNoMoveHere = -2;
/// In `depths`, for a draw; and in `nodes`, past the limit.
constexpr int kNoNumber = -1;

void add_number(NamedArray& array, std::int64_t number) {
  for (std::size_t byte = 0; byte < array.width; ++byte)
    array.bytes.push_back(static_cast<std::uint8_t>(number >> 8 * byte));
}

}  // namespace

std::vector<NamedArray> training_set(const Game& game, std::span<const Example> examples,
                                     const Columns& columns) {
  NamedArray boards{"boards", numbers_are_counts(game) ? 4U : 1U, board_shape(game)};
  NamedArray to_move{"to_move"};
  NamedArray results{"results"};
  NamedArray move_results{"move_results", 1, move_shape(game)};
  NamedArray depths{"depths", 4};
  NamedArray scores{"scores", 4};
  NamedArray nodes{"nodes", 8};
  std::vector<int> best;
  for (const Example& example : examples) {
    for (int site = 0; site < game.sites(); ++site)
      add_number(boards, number_at(game, example.position, site));
    add_number(to_move, example.mover == Side::Left ? 1 : -1);
    add_number(results, static_cast<int>(example.result()));
    best.assign(move_entries(game), kNoMoveHere);
    for (const Option& option : example.options) {
      for_each_entry(game, option.move, [&](int entry) {
        best[entry] = std::max(best[entry], static_cast<int>(option.result));
      });
    }
    for (const int result : best) add_number(move_results, result);
    if (columns.depth) add_number(depths, example.depth.value_or(kNoNumber));
    if (columns.score) add_number(scores, example.score());
    if (columns.nodes)
      add_number(nodes, example.nodes ? static_cast<std::int64_t>(*example.nodes) : kNoNumber);
  }
  std::vector<NamedArray> arrays;
  for (NamedArray* array : {&boards, &to_move, &results, &move_results})
    arrays.push_back(std::move(*array));
  if (columns.depth) arrays.push_back(std::move(depths));
  if (columns.score) arrays.push_back(std::move(scores));
  if (columns.nodes) arrays.push_back(std::move(nodes));
  return arrays;
}

void append_rows(std::vector<NamedArray>& arrays, const std::vector<NamedArray>& more) {
  for (std::size_t i = 0; i < arrays.size(); ++i)
    arrays[i].bytes.insert(arrays[i].bytes.end(), more[i].bytes.begin(), more[i].bytes.end());
}

}  // namespace posdb
