#include "tools/suite/round.h"

#include <algorithm>
#include <utility>

#include "tools/suite/grade.h"

namespace posdb::suite {
namespace {

void write_option(const Option& option, ByteWriter& out) {
  out.varint(static_cast<int>(option.result) + 1);
  const std::optional<Side> hand = option.move.hand();
  out.varint(hand ? 1 + index(*hand) : 0);
  const auto [from, onto, then] = option.move.route();
  for (const int site : std::initializer_list<int>{from, onto, then, option.move.captured()})
    out.varint(site == Route::kNone ? 0 : 1 + site);
  out.varint(option.move.size());
  for (const auto [site, to] : option.move) {
    out.varint(site);
    out.varint(to);
  }
}

Option read_option(ByteReader& in) {
  Option option{.result = static_cast<Result>(static_cast<int>(in.varint(2)) - 1)};
  const std::uint64_t hand = in.varint(2);
  const auto site_of_route = [&] {
    const std::uint64_t code = in.varint(kMaxSites);
    return code == 0 ? Route::kNone : static_cast<std::int16_t>(code - 1);
  };
  option.move = Move(Route{site_of_route(), site_of_route(), site_of_route()});
  if (hand > 0) option.move.take_from_hand(kSides[hand - 1]);
  const int captured = site_of_route();
  for (int left = static_cast<int>(in.varint(Move::kMostSites)), before = -1; left > 0; --left) {
    const int site = static_cast<int>(in.varint(kMaxSites - 1));
    require(site > std::exchange(before, site));
    const auto to = static_cast<State>(in.varint(UINT16_MAX));
    site == captured ? void(option.move = option.move.capturing(site)) : option.move.add(site, to);
  }
  return option;
}

template <class Number>
void write_if_known(const std::optional<Number>& number, ByteWriter& out) {
  out.varint(number ? static_cast<std::uint64_t>(*number) + 1 : 0);
}

template <class Number>
std::optional<Number> read_if_known(ByteReader& in) {
  const std::uint64_t code = in.varint();
  return code == 0 ? std::nullopt : std::optional(static_cast<Number>(code - 1));
}

}  // namespace

Bytes encode(const Round& round) {
  ByteWriter out;
  out.varint(round.tries);
  out.varint(round.bytes);
  for (const Example& example : round.examples) {
    out.list(example.position);
    out.varint(index(example.outcome));
    out.varint(example.has_class ? 1 : 0);
    out.varint(example.is_proved ? 1 : 0);
    write_if_known(example.depth, out);
    write_if_known(example.nodes, out);
    out.text(example.moves);
    out.varint(index(example.mover));
    out.varint(std::ranges::find(kDifficultyNames, example.difficulty) - kDifficultyNames.begin());
    out.varint(example.options.size());
    for (const Option& option : example.options) write_option(option, out);
  }
  return out.take();
}

Round decode_round(ByteView bytes) {
  ByteReader in(bytes);
  Round round{in.varint(), in.varint()};
  while (!in.at_end()) {
    Example& example = round.examples.emplace_back();
    example.position = in.list<State>();
    example.outcome = static_cast<Outcome>(in.varint(index(Outcome::Illegal)));
    example.has_class = in.varint(1) == 1;
    example.is_proved = in.varint(1) == 1;
    example.depth = read_if_known<int>(in);
    example.nodes = read_if_known<std::uint64_t>(in);
    example.moves = in.text();
    example.mover = static_cast<Side>(in.varint(1));
    const std::size_t difficulty = in.varint();
    if (difficulty < kDifficultyNames.size()) example.difficulty = kDifficultyNames[difficulty];
    example.options.resize(in.length());
    for (Option& option : example.options) option = read_option(in);
  }
  return round;
}

}  // namespace posdb::suite
