#pragma once

#include <memory>

#include "formats/io/file_system.h"
#include "posdb/error.h"
#include "solver/runtime/buffer.h"

namespace posdb {

/// Keeps arrays that are written once and read here and there: in memory up to a quota, and past
/// that in a temporary file. Reading is thread-safe.
class SpillingArrays {
 public:
  template <class T>
  class Array {
   public:
    T operator[](std::size_t i) const {
      if (file_ == nullptr) return held_[i];
      T item{};
      require_whole(file_->read(offset_ + i * sizeof(T),
                                {reinterpret_cast<std::uint8_t*>(&item), sizeof(T)}) == sizeof(T));
      return item;
    }

   private:
    friend SpillingArrays;
    explicit Array(Buffer<T> held) : held_(std::move(held)) {}

    Buffer<T> held_;
    std::shared_ptr<const File> file_;
    std::uint64_t offset_ = 0;
  };

  /// `folder` is as for `temporary_file`.
  SpillingArrays(std::size_t quota, std::string folder)
      : quota_(quota), folder_(std::move(folder)) {}

  template <class T>
  Array<T> put(Buffer<T> items) {
    Array<T> array(std::move(items));
    const std::size_t bytes = array.held_.bytes();
    if (bytes <= quota_) {
      quota_ -= bytes;
      return array;
    }
    if (!file_) file_ = temporary_file(folder_);
    array.offset_ = file_->size();
    file_->write(array.offset_, bytes_of(array.held_));
    array.file_ = file_;
    array.held_.resize(0);
    return array;
  }

 private:
  static void require_whole(bool whole) {
    if (!whole) throw FileError("a temporary file was cut short while in use");
  }

  std::size_t quota_;
  std::string folder_;
  std::shared_ptr<File> file_;
};

}  // namespace posdb
