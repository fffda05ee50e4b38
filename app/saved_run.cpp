// The output from which a run can go on.
#include "recorder.hpp"

#include <carom/scene.hpp>

namespace carom::app {
namespace {

class SavedRunRecorder : public Recorder {
 public:
  using Recorder::Recorder;

  void finish() override { file().write(save_run(take().scene)); }
};

}  // namespace

std::unique_ptr<Recorder> record_saved_run(const Take& take, PendingFile& file) {
  return std::make_unique<SavedRunRecorder>(take, file);
}

}  // namespace carom::app
