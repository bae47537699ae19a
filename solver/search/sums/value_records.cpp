#include "solver/search/sums/value_records.h"

namespace posdb::search {
namespace {

enum class ValueRecord : std::uint8_t { Use, Simple, Options };

ByteWriter begin_record(ValueRecord kind, ValueId value) {
  ByteWriter out;
  out.varint(static_cast<std::uint64_t>(kind));
  out.varint(static_cast<std::uint64_t>(value));
  return out;
}

}  // namespace

void ValueWriter::write(ValueId value, ByteView content) {
  define(value);
  ByteWriter out = begin_record(ValueRecord::Use, value);
  out.sized(content);
  take_(out.bytes());
}

void ValueWriter::define(ValueId value) {
  if (!defined_.insert(value).second) return;
  const std::optional<Simple>& simple = values_.simple(value);
  ByteWriter out = begin_record(simple ? ValueRecord::Simple : ValueRecord::Options, value);
  if (simple) {
    out.sized(record_of(*simple));
  } else {
    for (const Side side : kSides) {
      out.varint(values_.options(value)[side].size());
      for (const ValueId option : values_.options(value)[side]) {
        define(option);
        out.varint(static_cast<std::uint64_t>(option));
      }
    }
  }
  take_(out.bytes());
}

std::optional<std::pair<ValueId, ByteView>> ValueReader::read(ByteView record, bool has_room) {
  ByteReader in(record);
  const auto kind = static_cast<ValueRecord>(in.varint());
  const std::uint64_t number = in.varint();
  if (kind == ValueRecord::Use) {
    if (!made_.contains(number)) return std::nullopt;
    return std::pair(made_[number], in.sized());
  }
  if (!has_room) return std::nullopt;
  if (kind == ValueRecord::Simple) {
    made_[number] = values_.make(from_record<Simple>(in.sized()));
    return std::nullopt;
  }
  Form form;
  for (const Side side : kSides) {
    for (std::uint64_t left = in.varint(); left > 0; --left) {
      const auto option = made_.find(in.varint());
      if (option == made_.end()) return std::nullopt;
      form[side].push_back(option->second);
    }
  }
  made_[number] = values_.make(std::move(form));
  return std::nullopt;
}

}  // namespace posdb::search
