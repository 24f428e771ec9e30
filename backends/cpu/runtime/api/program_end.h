#pragma once

namespace hipsim {

// Call at each use of the runtime, with its mutex held. At exit, hipsim reports what is left
// queued or unreleased, and makes the status 1 if there has been an error.
void watch_for_program_end();

}  // namespace hipsim
