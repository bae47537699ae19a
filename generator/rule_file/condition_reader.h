#pragma once

#include "generator/rule_file/rule_file.h"
#include "generator/rule_file/toml_table.h"

namespace posdb::rule_file {

/// Reads the conditions of a rule file. Every call may throw InputError, with the line.
class ConditionReader {
 public:
  /// The file has its letters, lattice and graph. The arguments must outlive it.
  ConditionReader(const RuleFile& file, const GameSpec& spec, Origin origin)
      : file_(file), spec_(spec), origin_(origin) {}

  /// A list is any of its items, and a text is a pattern.
  Condition read(const toml::node& node, int depth = 0);

  // These serve moves too.

  static const std::string& pattern_text(const toml::node& node);
  /// The ordered pairs of sites that are so many steps apart: by default, one.
  std::vector<std::vector<int>> pairs(const toml::node& node, const toml::node* distances);
  /// A list of different sites, in its own order.
  std::vector<int> path_of(const toml::node& node) const;
  /// Refuses a user's rule that does not fit the board that it was written for.
  void check_fits(const toml::node& node, bool fits) const;

 private:
  static constexpr int kMaxNesting = 16;
  static constexpr std::size_t kMaxLiterals = 1'000'000;

  Condition read_table(const toml::node& node, int depth);
  Condition chain_of(const TomlTable& table);
  Condition ring_of(const toml::node& node);
  Condition counted(const toml::node& node, std::vector<Term> terms);
  Condition on_edges(const toml::node& node, Condition condition);
  void count(const toml::node& node, std::size_t literals);
  void check_neighbours(const toml::node& node) const;

  States states_of(const toml::node& node, char letter) const;
  States stones_of(const toml::node& node) const;
  Lattice::Pattern pattern_of(const toml::node& node) const;
  CellSet region_of(const toml::node& node) const;

  std::vector<Term> slid(const toml::node& node, bool turned) const;
  std::vector<Term> lines(const toml::node& node) const;
  std::vector<Term> pair_terms(const TomlTable& table);
  Condition count_of(const TomlTable& table) const;
  std::vector<Term> held(const toml::node& node, const std::vector<CellSet>& sets) const;

  const RuleFile& file_;
  const GameSpec& spec_;
  Origin origin_;
  std::size_t literals_ = 0;
  std::vector<std::vector<int>> distances_;  ///< From each site, once a pair needs them.
};

}  // namespace posdb::rule_file
