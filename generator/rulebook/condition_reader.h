#pragma once

#include "generator/rulebook/rulebook.h"
#include "generator/rulebook/toml_table.h"

namespace posdb::rulebook {

/// Reads the conditions of a rule file. Every call may throw InputError, with the line.
class ConditionReader {
 public:
  /// The book has its letters, lattice and graph. The arguments must outlive it.
  ConditionReader(const Rulebook& book, const GameSpec& spec) : book_(book), spec_(spec) {}

  /// A list is any of its items, and a text is a pattern.
  Condition read(const toml::node& node, int depth = 0);

 private:
  static constexpr int kMaxNesting = 16;
  static constexpr std::size_t kMaxLiterals = 1'000'000;

  Condition read_table(const toml::node& node, int depth);
  Condition counted(const toml::node& node, std::vector<Term> terms);

  States states_of(const toml::node& node, char letter) const;
  States stones_of(const toml::node& node) const;
  Lattice::Pattern pattern_of(const toml::node& node) const;
  CellSet region_of(const toml::node& node) const;

  std::vector<Term> slid(const toml::node& node, bool turned) const;
  std::vector<Term> lines(const toml::node& node) const;
  std::vector<Term> pairs(const TomlTable& table) const;
  std::vector<Term> held(const toml::node& node, const std::vector<CellSet>& sets) const;

  const Rulebook& book_;
  const GameSpec& spec_;
  std::size_t literals_ = 0;
};

}  // namespace posdb::rulebook
