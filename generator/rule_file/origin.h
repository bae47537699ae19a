#pragma once

#include <cstdint>

namespace posdb {

/// Where a game's rules come from, which decides what is refused.
enum class Origin : std::uint8_t {
  User,     ///< What is likely a mistake is refused too, such as a rule that can never hold.
  Table,    ///< They keep the meaning that they had, and only the limits hold.
  BuiltIn,  ///< The board has limits of its own.
};

}  // namespace posdb
