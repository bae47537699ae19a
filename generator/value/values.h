#pragma once

#include <array>
#include <deque>
#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "generator/encoding/outcome.h"
#include "generator/value/dyadic.h"
#include "generator/value/result_cache.h"

namespace posdb {

/// A short game in canonical form, within one Values. Equal games are the same ValueId.
enum class ValueId : std::uint32_t { Zero = 0 };

/// number + ups * ↑ + *nimber. Games of this kind are held as such, not by their options.
struct Simple {
  Dyadic number;
  int ups = 0;
  int nimber = 0;

  bool is_number() const { return ups == 0 && nimber == 0; }
  bool operator==(const Simple&) const = default;
};

/// Both sides' options.
struct Form {
  std::vector<ValueId> left;
  std::vector<ValueId> right;

  std::vector<ValueId>& operator[](Side side) { return side == Side::Left ? left : right; }
  const std::vector<ValueId>& operator[](Side side) const {
    return side == Side::Left ? left : right;
  }
  bool operator==(const Form&) const = default;
};

/// One step towards a canonical form.
struct Simplification {
  enum class Kind : std::uint8_t { Dominated, Reversible };

  Kind kind;
  Side side;
  ValueId option;
  ValueId because;  ///< The option that dominates it, or the reply that it reverses through.
  Form after;
};

/// Conway's group of short games under normal play. It owns its values. Not thread-safe: use one
/// for each thread. Past a limit, any operation throws InputError, or OutOfMemory.
class Values {
 public:
  using Explain = std::function<void(const Simplification&)>;

  /// The most levels of options in a value that is not Simple.
  static constexpr int kMaxDepth = 400;
  /// The largest nimber or count of ups; and the largest nimber whose options can be listed.
  static constexpr int kMaxCount = (1 << 30) - 1;
  static constexpr int kMaxListedNimber = 1 << 12;

  /// `poll` is called now and then, and may throw to stop a long operation.
  explicit Values(std::size_t max_bytes = SIZE_MAX, std::function<void()> poll = {});

  ValueId make(const Simple& simple);
  /// The canonical form of {left | right}.
  ValueId make(Form form, const Explain& explain = {});

  ValueId sum(ValueId g, ValueId h);
  ValueId negative(ValueId g);
  ValueId difference(ValueId g, ValueId h) { return sum(g, negative(h)); }
  /// The moves of g + h, before any is simplified away.
  Form moves_of_sum(ValueId g, ValueId h);

  bool at_most(ValueId g, ValueId h);
  /// Unordered if the two are confused.
  std::partial_ordering compare(ValueId g, ValueId h);
  Outcome outcome(ValueId g);

  const std::optional<Simple>& simple(ValueId g) const { return node(g).simple; }
  bool is_number(ValueId g) const { return simple(g) && simple(g)->is_number(); }
  /// The canonical options. The reference stays good.
  const Form& options(ValueId g);
  /// The number that play reaches if `side` moves first.
  Dyadic stop(ValueId g, Side side) const { return node(g).stops[index(side)]; }

  std::size_t bytes() const { return node_bytes_ + sums_.bytes() + order_.bytes(); }

 private:
  struct Node {
    std::optional<Simple> simple;
    std::array<Dyadic, 2> stops;
    Form form;
    bool has_form = false;
    int depth = 0;
    std::optional<ValueId> negative;
  };
  struct Hash {
    std::size_t operator()(const Simple& simple) const;
    std::size_t operator()(const Form& form) const;
  };

  const Node& node(ValueId g) const { return nodes_[static_cast<std::size_t>(g)]; }
  Node& node(ValueId g) { return nodes_[static_cast<std::size_t>(g)]; }
  ValueId add_node(Node node);
  void spend();
  Form options_of(const Simple& simple);

  // In canonical_form.cpp.
  bool at_least_as_good(Side side, ValueId g, ValueId h) {
    return side == Side::Left ? at_most(h, g) : at_most(g, h);
  }
  bool no_better_for(Side side, ValueId g, const Form& form,
                     std::unordered_map<std::uint64_t, bool>& known);
  std::optional<Dyadic> number_between(const Form& form);
  void remove_dominated(Form& form, const Explain& explain);
  bool bypass_reversible(Form& form, const std::function<bool(Side, ValueId)>& reverses,
                         const Explain& explain);
  std::optional<Simple> recognise(const Form& form) const;
  ValueId intern(Form form);

  std::size_t max_bytes_;
  std::function<void()> poll_;
  std::deque<Node> nodes_;
  std::unordered_map<Simple, ValueId, Hash> simples_;
  std::unordered_map<Form, ValueId, Hash> forms_;
  ResultCache sums_;
  ResultCache order_;
  std::size_t node_bytes_ = 0;
  std::uint32_t spent_ = 0;
};

}  // namespace posdb
