#include "generator/encoding/count.h"

#include <boost/multiprecision/cpp_int.hpp>
#include <iterator>

namespace posdb {
namespace {

// Boost.Multiprecision is slow to compile, so it stays behind Count.
using Integer = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                              boost::multiprecision::et_off>;

Integer integer(const Count& count) {
  Integer value;
  for (std::size_t i = count.limbs().size(); i-- > 0;) {
    value = value << 32 | count.limbs()[i];
  }
  return value;
}

Count count_of(const Integer& value) {
  std::vector<std::uint32_t> limbs;
  export_bits(value, std::back_inserter(limbs), 32, /*msv_first=*/false);
  return Count::from_limbs(std::move(limbs));
}

}  // namespace

Count::Count(std::uint64_t value) {
  for (; value != 0; value >>= 32) limbs_.push_back(static_cast<std::uint32_t>(value));
}

Count Count::from_limbs(std::vector<std::uint32_t> limbs) {
  while (!limbs.empty() && limbs.back() == 0) limbs.pop_back();
  Count count;
  count.limbs_ = std::move(limbs);
  return count;
}

std::string Count::decimal() const { return integer(*this).str(); }
double Count::approximate() const { return integer(*this).convert_to<double>(); }

Count& Count::operator+=(const Count& other) {
  if (other.limbs_.empty()) return *this;
  return *this = count_of(integer(*this) + integer(other));
}

Count& Count::operator*=(const Count& other) {
  return *this = count_of(integer(*this) * integer(other));
}

}  // namespace posdb
