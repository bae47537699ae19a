#include "formats/text/name_list.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <memory>

#include "formats/text/strings.h"
#include "posdb/error.h"

namespace posdb {
namespace {

/// Orders digit strings of any length by their value.
std::pair<std::size_t, std::string_view> magnitude(std::string_view digits) {
  digits.remove_prefix(std::min(digits.size(), digits.find_first_not_of('0')));
  return {digits.size(), digits};
}

void check_numbers(const std::vector<std::string>& names, const Warn& warn) {
  bool warned = false;
  for (std::size_t i = 1; i < names.size(); ++i) {
    if (magnitude(names[i - 1]) == magnitude(names[i])) {
      throw InputError(fmt::format("{} and {} may be one name or two; spell them alike",
                                   quote(names[i - 1]), quote(names[i])));
    }
    if (!warned && parse_natural(names[i]).value_or(0) - 1 > parse_natural(names[i - 1])) {
      warn(fmt::format(
          "the numbers have a gap between {} and {}; only those that are mentioned count",
          names[i - 1], names[i]));
      warned = true;
    }
  }
}

/// The same for names that differ only in case, width, or how their accents are encoded.
std::string folded(const std::string& name) {
  const std::unique_ptr<std::uint8_t, decltype(&std::free)> text(
      utf8proc_NFKC_Casefold(reinterpret_cast<const std::uint8_t*>(name.c_str())), std::free);
  return std::string(trim(text ? reinterpret_cast<const char*>(text.get()) : name.c_str(), ". "));
}

void check_spellings(const std::vector<std::string>& names, const Warn& warn) {
  std::unordered_map<std::string, std::string_view> seen;
  for (const std::string& name : names) {
    const auto [first, is_new] = seen.try_emplace(folded(name), name);
    if (!is_new)
      return warn(
          fmt::format("{} and {} are taken for two names", quote(first->second), quote(name)));
  }
}

}  // namespace

int NameList::add(const std::string& name) {
  if (name.starts_with("```"))
    throw InputError("this is a Markdown fence, not a name; take it out");
  const auto [entry, is_new] = numbers_.try_emplace(name, static_cast<int>(names_.size()));
  if (is_new) names_.push_back(name);
  if (names_.size() > limit_)
    throw InputError(fmt::format("there are more names than the limit of {}", limit_));
  return entry->second;
}

std::vector<std::string> NameList::finish(std::vector<std::vector<int>>& groups,
                                          const Warn& warn) const {
  if (!std::ranges::all_of(names_, all_digits)) {
    check_spellings(names_, warn);
    return names_;
  }
  std::vector<std::string> sorted = names_;
  std::ranges::stable_sort(sorted, {}, magnitude);
  check_numbers(sorted, warn);
  std::vector<int> place(sorted.size());
  for (std::size_t i = 0; i < sorted.size(); ++i)
    place[numbers_.at(sorted[i])] = static_cast<int>(i);
  for (auto& group : groups) {
    for (int& member : group) member = place[member];
  }
  return sorted;
}

}  // namespace posdb
