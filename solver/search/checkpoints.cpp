#include "solver/search/checkpoints.h"

#include "solver/checkpoint/spill_file.h"
#include "solver/job/job.h"

// Each part of the searcher has a list of pieces in one work file, and a piece is a run of records.

namespace posdb::search {

void Checkpoints::keep(const Searcher& searcher, const JobControl& control,
                       const std::function<void(const JobControl&)>& search) {
  constexpr double kSecondsBetweenPauses = 10;
  bool is_done = false;
  const auto advance = [&] {
    try {
      search(JobControl(control, kSecondsBetweenPauses));
      is_done = true;
    } catch (const Stopped&) {
      control.check();
      if (workspace_.due()) save(searcher);
    }
  };
  save_on_interruption(
      workspace_, [&] { save(searcher); },
      [&] {
        while (!is_done) advance();
      });
}

void Checkpoints::save(const Searcher& searcher) {
  constexpr std::size_t kPieceBytes = 1 << 20;
  workspace_.save([&] {
    ++saves_;
    const auto file = std::make_shared<SpillFile>([this] { return workspace_.open(file_name()); });
    ByteWriter progress;
    progress.varint(saves_);
    for (int part = 0; part < Searcher::kParts; ++part) {
      std::vector<FilePiece> pieces;
      ByteWriter run;
      const auto end_piece = [&] {
        pieces.push_back(file->append(std::exchange(run, {}).bytes()));
      };
      searcher.save(part, [&](ByteView record) {
        run.sized(record);
        if (run.bytes().size() >= kPieceBytes) end_piece();
      });
      end_piece();
      write_pieces(progress, pieces);
    }
    return [file, checkpoint = Checkpoint{.progress = progress.take(), .files = {file_name()}}] {
      file->sync();
      return checkpoint;
    };
  });
}

void Checkpoints::restore(Searcher& searcher) {
  if (!earlier_) return;
  const auto parts = workspace_.read_progress(*std::exchange(earlier_, {}), [&](ByteReader& in) {
    saves_ = in.varint();
    std::array<std::vector<FilePiece>, Searcher::kParts> lists;
    for (std::vector<FilePiece>& pieces : lists) pieces = read_pieces(in);
    return lists;
  });
  try {
    const std::unique_ptr<File> file = workspace_.open(file_name());
    for (int part = 0; part < Searcher::kParts; ++part) {
      for (const FilePiece& piece : parts[part]) {
        require(piece.size <= file->size());
        Bytes run(piece.size);
        require(file->read(piece.offset, run) == run.size() && checksum(run) == piece.checksum);
        for (ByteReader in(run); !in.at_end();) searcher.load(part, in.sized());
      }
    }
  } catch (const Malformed&) {
    workspace_.reject_file(workspace_.path_of(file_name()));
  }
}

}  // namespace posdb::search
