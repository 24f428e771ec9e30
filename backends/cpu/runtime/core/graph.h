// A graph is the recording of what was asked of some streams, and a launch asks it again.
#pragma once

#include <hip/hip_runtime_api.h>

#include <optional>
#include <thread>

#include "runtime/core/operation.h"

namespace hipsim {

struct Graph {
  struct Node {
    size_t branch;                // One for each captured stream; 0 is where the capture began.
    WorkRef work;                 // Null for an event's record or wait.
    std::optional<size_t> after;  // A node of another branch.
  };

  // Whether the end of branch 0 comes after all work.
  bool is_joined() const;

  std::vector<Node> nodes;
  size_t branches = 1;
};

struct Capture {
  Graph graph;
  hipStreamCaptureMode mode = hipStreamCaptureModeGlobal;
  std::thread::id thread;
  bool invalidated = false;
  bool ended = false;
};

}  // namespace hipsim
