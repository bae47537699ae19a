#include "solver/diagram/store/progress.h"

#include <bit>

namespace posdb::diagram {

Bytes DiagramProgress::encode() const {
  ByteWriter out;
  out.varint(phase);
  out.each(segments, [&](const Segment& segment) {
    out.varint(segment.set);
    out.varint(segment.high);
    out.varint(segment.first);
    out.varint(segment.rows);
    out.fixed(segment.checksum, 8);
  });
  for (const std::uint64_t id : whole_game) out.varint(id);
  out.fixed(std::bit_cast<std::uint64_t>(share_done), 8);
  out.each(steps, [&](const SavedStep& step) {
    out.list(step.subgames);
    out.varint(step.tiers_done);
    out.list(step.scores);
  });
  out.list(level_sizes);
  out.varint(classes_counted);
  out.varint(classes_in_hand);
  out.varint(subgames_proved);
  out.sized(header);
  out.varint(level);
  out.varint(level_log);
  out.fixed(level_checksum, 8);
  return out.take();
}

DiagramProgress DiagramProgress::read(ByteReader& in) {
  const auto segment = [&] {
    return Segment{in.number<std::uint32_t>(), in.number<std::uint32_t>(), in.varint(), in.varint(),
                   in.fixed(8)};
  };
  const auto step = [&] {
    return SavedStep{in.list<std::uint64_t>(), in.varint(), in.list<std::uint64_t>()};
  };
  return {.phase = static_cast<Phase>(in.varint(kProving)),
          .segments = in.each(segment),
          .whole_game = {in.varint(), in.varint()},
          .share_done = std::bit_cast<double>(in.fixed(8)),
          .steps = in.each(step),
          .level_sizes = in.list<std::uint64_t>(),
          .classes_counted = in.varint(),
          .classes_in_hand = in.varint(),
          .subgames_proved = in.varint(),
          .header = in.bytes(),
          .level = in.varint(),
          .level_log = in.varint(2),
          .level_checksum = in.fixed(8)};
}

}  // namespace posdb::diagram
