#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <initializer_list>
#include <span>
#include <string>

#include "posdb/error.h"

namespace posdb::rule_file {

// TOML, with errors that give the line.

[[noreturn]] inline void fail(const toml::node& where, const std::string& why) {
  throw InputError(
      fmt::format("line {}: {}", std::max<toml::source_index>(1, where.source().begin.line), why));
}

inline const std::string& text_of(const toml::node& node, std::string_view what) {
  if (!node.is_string()) fail(node, fmt::format("{} must be text in quotes", what));
  return node.as_string()->get();
}

inline int number_of(const toml::node& node, std::string_view what, int least, int most) {
  const std::int64_t number = node.value_exact<std::int64_t>().value_or(least - 1);
  if (number < least || number > most)
    fail(node, fmt::format("{} is a whole number from {} to {}", what, least, most));
  return static_cast<int>(number);
}

inline bool flag_of(const toml::node& node, std::string_view what) {
  if (!node.is_boolean()) fail(node, fmt::format("{} must be true or false", what));
  return node.as_boolean()->get();
}

/// The items of a list, or else the node alone.
inline std::vector<const toml::node*> items_of(const toml::node& node) {
  if (!node.is_array()) return {&node};
  std::vector<const toml::node*> items;
  for (const toml::node& item : *node.as_array()) items.push_back(&item);
  return items;
}

/// A table whose every key is known, so that no misspelt rule is passed over.
class TomlTable {
 public:
  TomlTable(const toml::node& node, std::string_view what,
            std::initializer_list<std::string_view> keys)
      : table_(node.as_table()) {
    if (table_ == nullptr)
      fail(node, fmt::format("{} must be a table, with some of {}", what,
                             fmt::join(std::span(keys), ", ")));
    for (const auto& [key, value] : *table_) {
      if (std::ranges::count(keys, key.str()) == 0)
        fail(value, fmt::format("{} takes no '{:.40}', but {}", what, key.str(),
                                fmt::join(std::span(keys), ", ")));
    }
  }

  const toml::node& node() const { return *table_; }
  const toml::node* find(std::string_view key) const { return table_->get(key); }

  const toml::node& operator[](std::string_view key) const {
    if (find(key) == nullptr) fail(*table_, fmt::format("'{}' is missing", key));
    return *find(key);
  }

  std::string text(std::string_view key, std::string_view otherwise) const {
    return find(key) == nullptr ? std::string(otherwise) : text_of(*find(key), key);
  }

  bool flag(std::string_view key) const { return find(key) != nullptr && flag_of(*find(key), key); }

  /// Which of some words a key has, if it is there.
  std::optional<std::size_t> choice(std::string_view key,
                                    std::initializer_list<std::string_view> words) const {
    if (find(key) == nullptr) return std::nullopt;
    const auto* const word = std::ranges::find(words, text_of(*find(key), key));
    if (word == words.end())
      fail(*find(key), fmt::format("{} must be one of {}", key, fmt::join(std::span(words), ", ")));
    return word - words.begin();
  }

 private:
  const toml::table* table_;
};

/// A vertex's name may be written as a number.
inline std::string site_name_in(const toml::node& node) {
  return node.is_integer() ? std::to_string(node.as_integer()->get()) : text_of(node, "a site");
}

}  // namespace posdb::rule_file
