#pragma once

#include <string>

#include "generator/rule_file/rule_file.h"
#include "generator/rule_file/toml_table.h"

namespace posdb::rule_file {

/// Words for the parts of a rule file that a ConditionReader has accepted.
class Phrases {
 public:
  /// The file has its board. The arguments must outlive it.
  Phrases(const RuleFile& file, const GameSpec& spec) : file_(file), spec_(spec) {}

  /// "a chain of X joins top and bottom".
  std::string condition(const toml::node& node) const;
  /// The same, in brackets where "and", "or" and "not" could be misread.
  std::string part(const toml::node& node) const;
  /// "places X on an empty cell".
  std::string move(const toml::node& node) const;
  /// `changes "XO" into ".X" along any line`. Swapped moves that are all of Left's are not said
  /// again.
  std::string rewrites(const toml::node& list, bool swaps_stones, bool is_as_left) const;

 private:
  std::string rewrite(const toml::node& node) const;
  std::string pattern(std::string_view text, bool turned) const;
  std::string held(const toml::table& table) const;
  std::string shape(const toml::node& node) const;

  const RuleFile& file_;
  const GameSpec& spec_;
};

}  // namespace posdb::rule_file
