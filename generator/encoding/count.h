#pragma once

#include <boost/multiprecision/cpp_int.hpp>

namespace posdb {

/// An exact number of positions, which may pass 2^64.
using Count = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                            boost::multiprecision::et_off>;

}  // namespace posdb
