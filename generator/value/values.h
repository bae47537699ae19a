#pragma once

#include <array>
#include <functional>
#include <mutex>
#include <optional>
#include <unordered_map>
#include <vector>

#include "generator/encoding/outcome.h"
#include "generator/value/dyadic.h"
#include "generator/value/result_cache.h"
#include "generator/value/sharded.h"

namespace posdb {

/// A short game in canonical form, within one Values. Equal games are the same ValueId.
enum class ValueId : std::uint32_t { Zero = 0 };

/// number + ups * ↑ + *nimber. Games of this kind are held as such, not by their options.
struct Simple {
  Dyadic number;
  int ups = 0;
  int nimber = 0;

  bool is_number() const { return ups == 0 && nimber == 0; }
  bool is_nimber() const { return *this == Simple{.nimber = nimber}; }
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

/// Conway's group of short games under normal play. It owns its values. Past a limit, any operation
/// throws InputError, or OutOfMemory.
class Values {
 public:
  using Explain = std::function<void(const Simplification&)>;

  /// The most levels of options in a value that is not Simple.
  static constexpr int kMaxDepth = 400;
  /// The largest nimber or count of ups; and the largest nimber whose options can be listed.
  static constexpr int kMaxCount = (1 << 30) - 1;
  static constexpr int kMaxListedNimber = 1 << 12;

  /// `poll` is called now and then, and may throw to stop a long operation. It is thread-safe if
  /// `threads` is more than 1.
  explicit Values(std::size_t max_bytes = SIZE_MAX, std::function<void()> poll = {},
                  int threads = 1);

  int threads() const { return threads_; }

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

  std::size_t bytes() const { return node_bytes_ + cache_bytes_; }

 private:
  struct Node {
    std::optional<Simple> simple;
    std::array<Dyadic, 2> stops;
    Form form;
    int depth = 0;
    // These two are filled in when they are first needed.
    std::atomic<bool> has_form = false;
    std::atomic<ValueId> negative = ValueId::Zero;
  };
  struct Hash {
    std::size_t operator()(const Simple& simple) const;
    std::size_t operator()(const Form& form) const;
  };

  /// Segments double in size, so that no node ever moves while another thread reads it.
  static constexpr int kFirstSegmentBits = 6;
  static int segment_of(ValueId g) {
    return std::bit_width((static_cast<std::uint64_t>(g) >> kFirstSegmentBits) + 1) - 1;
  }
  Node& node(ValueId g) const {
    const int segment = segment_of(g);
    return segments_[segment][static_cast<std::uint64_t>(g) -
                              (((std::uint64_t{1} << segment) - 1) << kFirstSegmentBits)];
  }
  ValueId add_node(const std::optional<Simple>& simple, std::array<Dyadic, 2> stops,
                   const Form& form, int depth);
  static std::optional<std::uint32_t> recall(const Sharded<ResultCache>& cache, ValueId g,
                                             ValueId h);
  void remember(Sharded<ResultCache>& cache, ValueId g, ValueId h, std::uint32_t result);
  /// For a loop over options, which may be long and yet remember nothing.
  void poll_if_many(std::size_t options) const {
    if (options > 64 && poll_) poll_();
  }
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
  int threads_;
  std::mutex growth_;
  std::array<std::unique_ptr<Node[]>, 33 - kFirstSegmentBits> segments_;
  std::uint32_t nodes_ = 0;
  Sharded<std::unordered_map<Simple, ValueId, Hash>> simples_{threads_};
  Sharded<std::unordered_map<Form, ValueId, Hash>> forms_{threads_};
  Sharded<ResultCache> sums_{threads_};
  Sharded<ResultCache> order_{threads_};
  std::atomic<std::size_t> node_bytes_ = 0;
  std::atomic<std::size_t> cache_bytes_ = 0;
};

}  // namespace posdb
