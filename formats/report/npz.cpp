#include "formats/report/npz.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <minizip/zip.h>

#include <exception>
#include <utility>

#include "posdb/error.h"

namespace posdb {
namespace {

constexpr std::size_t kNpzBlock = 1 << 18;

/// Of version 1.0 of the .npy format, padded so that the numbers start on a multiple of 64 bytes.
Bytes npy_header(const NamedArray& array, std::uint64_t rows) {
  constexpr std::size_t kPreamble = 10;
  std::string text = fmt::format("{{'descr': '{}i{}', 'fortran_order': False, 'shape': ({}, {})}}",
                                 array.width == 1 ? '|' : '<', array.width, rows,
                                 fmt::join(array.row_shape, ", "));
  text.append(63 - (kPreamble + text.size()) % 64, ' ').push_back('\n');
  text.insert(0, {'\x93', 'N', 'U', 'M', 'P', 'Y', 1, 0, static_cast<char>(text.size() % 256),
                  static_cast<char>(text.size() / 256)});
  return {text.begin(), text.end()};
}

/// A zip archive that minizip writes to a File.
class ZipArchive {
 public:
  explicit ZipArchive(File& file) : file_(file) {
    zlib_filefunc64_def calls{};
    calls.opaque = this;
    calls.zopen64_file = [](void* self, const void* /*name*/, int /*mode*/) { return self; };
    calls.zwrite_file = [](void* self, void* /*stream*/, const void* bytes, uLong size) {
      return static_cast<ZipArchive*>(self)->put({static_cast<const std::uint8_t*>(bytes), size});
    };
    calls.ztell64_file = [](void* self, void* /*stream*/) -> ZPOS64_T {
      return static_cast<ZipArchive*>(self)->at_;
    };
    calls.zseek64_file = [](void* self, void* /*stream*/, ZPOS64_T offset, int origin) {
      static_cast<ZipArchive*>(self)->at_ = offset;
      return origin == ZLIB_FILEFUNC_SEEK_SET ? 0L : -1L;  // A new archive needs no other.
    };
    calls.zclose_file = calls.zerror_file = [](void* /*self*/, void* /*stream*/) { return 0; };
    zip_ = zipOpen2_64("", APPEND_STATUS_CREATE, nullptr, &calls);
    check(zip_ == nullptr ? ZIP_INTERNALERROR : ZIP_OK);
  }
  ZipArchive(const ZipArchive&) = delete;
  ZipArchive& operator=(const ZipArchive&) = delete;
  ~ZipArchive() {
    if (zip_ != nullptr) zipClose(zip_, nullptr);
  }

  void add(const std::string& name, const Bytes& header, const File& rest) {
    zip_fileinfo info{};
    info.tmz_date.tm_mday = 1;
    info.tmz_date.tm_year = 1980;
    const bool large = header.size() + rest.size() >= UINT32_MAX;
    check(zipOpenNewFileInZip64(zip_, name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr, 0, 0,
                                large ? 1 : 0));
    check(zipWriteInFileInZip(zip_, header.data(), static_cast<unsigned>(header.size())));
    Bytes block(kNpzBlock);
    for (std::uint64_t at = 0; at < rest.size(); at += block.size()) {
      const std::size_t size = rest.read(at, block);
      check(zipWriteInFileInZip(zip_, block.data(), static_cast<unsigned>(size)));
    }
    check(zipCloseFileInZip(zip_));
  }

  void finish() { check(zipClose(std::exchange(zip_, nullptr), nullptr)); }

 private:
  /// An exception must not pass through C, so it waits for `check`.
  uLong put(ByteView bytes) noexcept {
    try {
      file_.write(at_, bytes);
      at_ += bytes.size();
      return bytes.size();
    } catch (...) {
      failure_ = std::current_exception();
      return 0;
    }
  }

  void check(int status) const {
    if (failure_) std::rethrow_exception(failure_);
    if (status != ZIP_OK)
      throw FileError(fmt::format("cannot write the zip archive: minizip's error {}", status));
  }

  File& file_;
  std::uint64_t at_ = 0;
  std::exception_ptr failure_;
  zipFile zip_ = nullptr;
};

}  // namespace

NpzWriter::NpzWriter(std::vector<NamedArray> arrays, const std::string& folder)
    : arrays_(std::move(arrays)) {
  while (earlier_.size() < arrays_.size()) earlier_.push_back(temporary_file(folder));
}

void NpzWriter::append(const std::vector<NamedArray>& arrays, std::size_t rows) {
  append_rows(arrays_, arrays);
  rows_ += rows;
  if (arrays_[0].bytes.size() >= kNpzBlock) spill();
}

void NpzWriter::spill() {
  for (std::size_t i = 0; i < arrays_.size(); ++i) {
    earlier_[i]->write(earlier_[i]->size(), arrays_[i].bytes);
    arrays_[i].bytes.clear();
  }
}

void NpzWriter::write(File& file) {
  spill();
  ZipArchive zip(file);
  for (std::size_t i = 0; i < arrays_.size(); ++i) {
    zip.add(fmt::format("{}.npy", arrays_[i].name), npy_header(arrays_[i], rows_), *earlier_[i]);
    earlier_[i]->truncate(0);
  }
  zip.finish();
}

}  // namespace posdb
