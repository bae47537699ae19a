#pragma once

#include "generator/rule_file/condition_reader.h"
#include "generator/rule_file/phrases.h"

// The two parts of a rule file that add to every move. Both throw InputError, with the line.

namespace posdb::rule_file {

/// The stones of a full hand. The file has its letters and its graph.
int read_hand(const toml::node& node, const RuleFile& file);
/// Once the file has its moves too.
void check_moves_from_hand(const toml::node& node, const RuleFile& file);

/// Gives a file that has its moves the captures, and says them in words.
void read_captures(const toml::node& node, ConditionReader& conditions, const Phrases& phrases,
                   RuleFile& file);

}  // namespace posdb::rule_file
