#include "runtime/core/graph.h"

namespace hipsim {

bool Graph::is_joined() const {
  std::vector<size_t> joined_below(branches, 0);
  joined_below[0] = nodes.size();
  for (size_t at = nodes.size(); at-- != 0;) {
    const Node& node = nodes[at];
    if (at >= joined_below[node.branch]) {
      if (node.work) return false;
    } else if (node.after) {
      size_t& joined = joined_below[nodes[*node.after].branch];
      joined = std::max(joined, *node.after + 1);
    }
  }
  return true;
}

}  // namespace hipsim
