#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <type_traits>

namespace posdb {

/// A function that gives what `find` gives, and calls it just once. It is for facts that take a
/// search, which a job needs several times and a query never. Thread-safe.
template <class Find, class Value = std::invoke_result_t<Find>>
std::function<const Value&()> lazy(Find find) {
  struct Memo {
    std::once_flag found;
    Value value;
  };
  return [find = std::move(find), memo = std::make_shared<Memo>()]() -> const Value& {
    std::call_once(memo->found, [&] { memo->value = find(); });
    return memo->value;
  };
}

}  // namespace posdb
