#pragma once

#include <vector>

#include "generator/rule_file/condition_reader.h"
#include "generator/rule_file/rewrite_pattern.h"

namespace posdb::rule_file {

/// Reads the `moves` of a rule file. Every call may throw InputError, with the line.
class MoveReader {
 public:
  /// It adds the moves' guards to the file. The arguments must outlive it.
  MoveReader(RuleFile& file, ConditionReader& conditions) : file_(file), conditions_(conditions) {}

  /// One move or a list, at every place where it fits, perhaps with X and O in each other's place.
  std::vector<Rewrite> read(const toml::node& list, bool swaps_stones);

 private:
  /// A rewrite on the board, with the sites at which its pattern starts and its stone arrives.
  struct Step {
    Rewrite rewrite;
    int first;
    int arrival;
  };

  std::vector<Step> steps_of(const toml::node& node);
  std::vector<std::vector<int>> places_of(const toml::node& node, const Lattice::Pattern& marks);
  std::vector<Rewrite> with_second_steps(const std::vector<Step>& steps, const toml::node& list);
  void check(const toml::node& node, const Rewrite& rewrite);

  RuleFile& file_;
  ConditionReader& conditions_;
  std::size_t moves_ = 0;
};

}  // namespace posdb::rule_file
