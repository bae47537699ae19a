#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <utility>

#include "solver/runtime/memory_budget.h"

namespace posdb {

/// An array that is charged to a MemoryBudget. It starts as zero bytes, which cost nothing until
/// they are touched, and it grows without being copied.
template <class T>
class Buffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer(MemoryBudget& budget, std::size_t size) : budget_(&budget) { resize(size); }
  Buffer(Buffer&& other) noexcept
      : budget_(other.budget_),
        data_(std::exchange(other.data_, nullptr)),
        size_(std::exchange(other.size_, 0)) {}
  Buffer& operator=(Buffer&& other) noexcept {
    std::swap(budget_, other.budget_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    return *this;
  }
  ~Buffer() { budget_->release(data_, bytes()); }

  void resize(std::size_t size, const ForEach& for_each = in_turn) {
    data_ = static_cast<T*>(budget_->resize(data_, bytes(), size * sizeof(T), for_each));
    size_ = size;
  }

  /// Drops the content first, so that the old and the new are never held together.
  void reset(std::size_t size) {
    resize(0);
    resize(size);
  }

  /// Clears it in a parallel loop, which is quicker than to have its pages anew.
  void zero(const ForEach& for_each) {
    each_piece(0, for_each,
               [](std::span<char> piece) { std::memset(piece.data(), 0, piece.size()); });
  }

  /// Gets the pages for the items from `first` on, which must still be zeros. Threads that first
  /// write to a page together would each clear one, and all but one in vain.
  void populate(const ForEach& for_each, std::size_t first = 0) {
    constexpr std::size_t kPage = 4096;
    each_piece(first * sizeof(T), for_each, [](std::span<char> piece) {
      for (std::size_t at = 0; at < piece.size(); at += kPage) piece[at] = 0;
    });
  }

  std::size_t size() const { return size_; }
  std::size_t bytes() const { return size_ * sizeof(T); }
  T* data() const { return data_; }
  T* begin() const { return data_; }
  T* end() const { return data_ + size_; }
  T& operator[](std::size_t i) const { return data_[i]; }
  std::span<T> span() const { return {data_, size_}; }

 private:
  template <class Body>
  void each_piece(std::size_t from, const ForEach& for_each, Body body) {
    const std::span rest(reinterpret_cast<char*>(data_) + from, bytes() - from);
    const std::size_t piece = MemoryBudget::piece_size(bytes());
    for_each((rest.size() + piece - 1) / piece, [&](std::size_t i) {
      body(rest.subspan(i * piece, std::min(piece, rest.size() - i * piece)));
    });
  }

  MemoryBudget* budget_;
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

template <class T>
std::span<std::uint8_t> bytes_of(const Buffer<T>& items) {
  return {reinterpret_cast<std::uint8_t*>(items.data()), items.bytes()};
}

}  // namespace posdb
