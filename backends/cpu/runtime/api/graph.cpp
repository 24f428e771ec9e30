#include "runtime/api/call.h"

using namespace hipsim;

namespace {

void instantiate(Call& call, hipGraphExec_t* handle, hipGraph_t graph) {
  hipGraphExec_t& created = call.output(handle);
  auto executable = std::make_shared<ExecutableGraph>();
  executable->graph = *call.state.graphs.get(graph);
  for (size_t branch = 1; branch < executable->graph.branches; ++branch) {
    executable->branches.push_back(
        call.state.queues.create(call.current_device(), hipStreamNonBlocking, call.caller));
  }
  created = call.state.executable_graphs.add(executable, call.caller);
}

}  // namespace

hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    call.require(mode >= hipStreamCaptureModeGlobal && mode <= hipStreamCaptureModeRelaxed,
                 "there is no such mode", "pass hipStreamCaptureModeGlobal");
    call.state.queues.begin_capture(*call.stream(stream), mode);
  });
}

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    call.output(graph) = nullptr;
    *graph = call.state.graphs.add(
        std::make_shared<Graph>(call.state.queues.end_capture(*call.stream(stream))), call.caller);
  });
}

hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus* status) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    call.output(status) = hipStreamCaptureStatusNone;
    if (const std::shared_ptr<Capture> capture = call.stream(stream)->capture) {
      *status =
          capture->invalidated ? hipStreamCaptureStatusInvalidated : hipStreamCaptureStatusActive;
    }
  });
}

hipError_t hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t* nodes, size_t* count) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    size_t& found = call.output(count);
    const size_t capacity = nodes != nullptr ? found : SIZE_MAX;
    const std::shared_ptr<Graph> recorded = call.state.graphs.get(graph);
    if (nodes != nullptr) std::fill_n(nodes, capacity, nullptr);
    found = 0;
    for (Graph::Node& node : recorded->nodes) {
      if (!node.work || found == capacity) continue;
      if (nodes != nullptr) nodes[found] = reinterpret_cast<hipGraphNode_t>(&node);
      ++found;
    }
  });
}

hipError_t hipGraphDestroy(hipGraph_t graph) {
  return serve(HIPSIM_THIS_CALL,
               [&](Call& call) { call.state.graphs.destroy(graph, call.caller); });
}

hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph,
                               hipGraphNode_t* /*error_node*/, char* /*log*/,
                               size_t /*log_capacity*/) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) { instantiate(call, executable, graph); });
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* executable, hipGraph_t graph,
                                        unsigned long long flags) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    call.require_flags(flags, 0);
    instantiate(call, executable, graph);
  });
}

hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) {
  return serve(HIPSIM_THIS_CALL, [&](Call& call) {
    const std::shared_ptr<ExecutableGraph> launched = call.state.executable_graphs.get(executable);
    const StreamRef queue = call.stream(stream);
    if (queue->capture) {
      throw Refusal{hipErrorNotSupported, "hipsim cannot capture a graph's launch",
                    "capture the graph's own calls"};
    }
    // Launches of one graph never overlap, in whichever streams they are.
    call.state.queues.submit(*queue, nullptr, {launched->last_launch});
    call.state.queues.replay(launched->graph, *queue, launched->branches);
    launched->last_launch = queue->last;
  });
}

hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
  return serve(HIPSIM_THIS_CALL,
               [&](Call& call) { call.state.executable_graphs.destroy(executable, call.caller); });
}
