#include "generator/value/values.h"

#include <map>
#include <tuple>

#include "formats/notation/value_text.h"
#include "generator/value/thermograph.h"
#include "solver/value/calculator.h"
#include "tests/support/support.h"

namespace posdb {
namespace {

class Algebra : public testing::Test {
 protected:
  /// A game as it was written, with nothing simplified: the plain twin of a ValueId.
  struct Tree {
    std::array<std::vector<int>, 2> options;
    ValueId value;
  };

  Algebra() {
    Random random(11);
    trees_.push_back({{}, ValueId::Zero});
    for (int day = 0; day < 5; ++day) {
      for (std::size_t born = 0, older = trees_.size();
           born < 8 + 10 * static_cast<std::size_t>(day); ++born) {
        Tree tree{};
        Form form;
        for (const Side side : kSides) {
          for (auto count = random() % 4; count > 0; --count) {
            form[side].push_back(
                trees_[tree.options[static_cast<int>(side)].emplace_back(random() % older)].value);
          }
        }
        tree.value = values_.make(form);
        trees_.push_back(tree);
      }
    }
  }

  /// Plays out a + b - c. Side 0 is Left.
  bool wins_moving_first(int side, int a, int b, int c) {
    const std::array key = {side, a, b, c};
    if (const auto known = played_.find(key); known != played_.end()) return known->second;
    bool wins = false;
    for (const int next : trees_[a].options[side])
      wins = wins || !wins_moving_first(1 - side, next, b, c);
    for (const int next : trees_[b].options[side])
      wins = wins || !wins_moving_first(1 - side, a, next, c);
    for (const int next : trees_[c].options[1 - side])
      wins = wins || !wins_moving_first(1 - side, a, b, next);
    return played_[key] = wins;
  }
  Outcome played_out(int a, int b, int c) {
    const auto result = [&](int side) {
      return wins_moving_first(side, a, b, c) ? Result::Win : Result::Loss;
    };
    return outcome_of(result(0), result(1));
  }

  void for_random_triples(const std::function<void(int, int, int)>& check) {
    Random random(12);
    const auto any = [&] { return static_cast<int>(random() % trees_.size()); };
    for (int i = 0; i < 3000 && !HasFailure(); ++i) check(any(), any(), any());
  }

  ValueId read(std::string_view text) { return calculator_.evaluate(text).value; }
  std::string canonical(std::string_view text) { return spell(values_, read(text)); }

  JobControl control_;
  value::Calculator calculator_{std::size_t{1} << 30, control_};
  Values& values_ = calculator_.values();
  std::vector<Tree> trees_;
  std::map<std::array<int, 4>, bool> played_;
};

TEST_F(Algebra, ComparisonAgreesWithPlayingOutTheDifference) {
  for_random_triples([&](int a, int b, int c) {
    const ValueId sum = values_.sum(trees_[a].value, trees_[b].value);
    const Outcome outcome = played_out(a, b, c);
    const std::partial_ordering order = values_.compare(sum, trees_[c].value);
    EXPECT_EQ(std::is_eq(order), outcome == Outcome::P);
    EXPECT_EQ(std::is_gt(order), outcome == Outcome::L);
    EXPECT_EQ(std::is_lt(order), outcome == Outcome::R);
    EXPECT_EQ(values_.outcome(values_.difference(sum, trees_[c].value)), outcome);
    EXPECT_EQ(trees_[a].value == ValueId::Zero, played_out(a, 0, 0) == Outcome::P);
    EXPECT_EQ(trees_[a].value == trees_[c].value, played_out(a, 0, c) == Outcome::P);
  });
}

TEST_F(Algebra, IsAnOrderedGroup) {
  for_random_triples([&](int i, int j, int k) {
    const auto [a, b, c] = std::array{trees_[i].value, trees_[j].value, trees_[k].value};
    EXPECT_EQ(values_.sum(values_.sum(a, b), c), values_.sum(a, values_.sum(c, b)));
    EXPECT_EQ(values_.difference(a, a), ValueId::Zero);
    EXPECT_EQ(values_.difference(values_.sum(a, b), b), a);
    EXPECT_EQ(values_.negative(values_.sum(a, b)), values_.difference(values_.negative(a), b));
    EXPECT_EQ(values_.at_most(a, b), values_.at_most(values_.sum(a, c), values_.sum(b, c)));
    EXPECT_EQ(values_.at_most(a, b) && values_.at_most(b, a), a == b);
    EXPECT_TRUE(!values_.at_most(a, b) || !values_.at_most(b, c) || values_.at_most(a, c));
  });
}

TEST_F(Algebra, ReadsBackWhatItPrints) {
  for_random_triples([&](int a, int b, int /*c*/) {
    const ValueId sum = values_.sum(trees_[a].value, trees_[b].value);
    EXPECT_EQ(read(spell(values_, sum)), sum) << spell(values_, sum);
  });
}

TEST_F(Algebra, MeansAddAndNoSumIsHotterThanItsParts) {
  for_random_triples([&](int i, int j, int /*k*/) {
    const Heat a = heat_of(values_, trees_[i].value);
    const Heat b = heat_of(values_, trees_[j].value);
    const Heat sum = heat_of(values_, values_.sum(trees_[i].value, trees_[j].value));
    EXPECT_EQ(sum.mean.str(), (a.mean + b.mean).str());
    EXPECT_TRUE(sum.temperature <= std::max(a.temperature, b.temperature));
  });
  for (const auto& [text, mean, temperature] : {std::tuple("{5|2}", "7/2", "3/2"),
                                                {"{3||2|-4}", "2", "1"},
                                                {"{4||1|0}", "9/4", "7/4"},
                                                {"1*", "1", "0"},
                                                {"3/4", "3/4", "-1/4"}}) {
    EXPECT_EQ(heat_of(values_, read(text)).mean.str(), mean);
    EXPECT_EQ(heat_of(values_, read(text)).temperature.str(), temperature);
  }
}

TEST_F(Algebra, KnowsTheFieldsNotation) {
  for (const auto& [text, expected] : std::vector<std::pair<const char*, const char*>>{
           {"3+-1", "{4|2}"},
           {"3 + -1", "2"},
           {"-1^", "-1^"},
           {"1-1^", "v"},
           {"2*3", "2*3"},
           {"0.5", "1/2"},
           {"↑+↑+∗", "^^*"},
           {"±1 + ↓", "{1v|-1v}"},
           {"^2", "^^"},
           {"v+v+v", "v3"},
           {"{3|{2*|1*}}", "{3||2*|1*}"},
           {"{0||0|-3}", "Tiny(3)"},
           {"-Tiny(1/2)", "Miny(1/2)"},
           {"{0,*|0}", "^*"},
           {"{0|*2}", "^*3"},
           {"1000000 + 1/1024", "1024000001/1024"},
           {"*1000 + *999", "*15"},
           {"{1000000|}", "1000001"},
           {"{-1000000|1000000}", "0"},
           {"[nim:3,4] + [col:path:3 X..] - 1/2", "-1*7"}}) {
    EXPECT_EQ(canonical(text), expected) << text;
  }
}

TEST_F(Algebra, RefusesWithTheColumn) {
  for (const auto& [text, reason] : std::vector<std::pair<std::string, const char*>>{
           {"1 + 1/3", "column 5: 1/3 is no short game"},
           {"0.1", "column 1"},
           {"{1|2|3}", "column 5"},
           {"↑ + ", "column 5"},
           {"{1,2}", "needs a bar"},
           {"99999999999999999999", "column 1: overflow"},
           {"4000000000000000000 + 4000000000000000000", "column 23: overflow"},
           {"*99999999999", "overflow"},
           {std::string(5000, '{'), "past the limit"},
           {"[hex:2]", "has no value"},
           {"1 2", "column 3"}}) {
    EXPECT_THAT(([&, given = text] { read(given); }), Fails<InputError>(reason)) << text;
  }
}

}  // namespace
}  // namespace posdb
