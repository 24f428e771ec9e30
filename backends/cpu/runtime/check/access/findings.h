// The access checker's reports, one for each cause.
#pragma once

#include "runtime/check/access/viewpoint.h"

namespace hipsim {

// With `survivable` false, the access would crash or corrupt the process, which ends instead.
void report_out_of_bounds(const Viewpoint& now, const Access& access, const Allocation& allocation,
                          bool survivable);
void report_use_after_free(const Viewpoint& now, const Access& access,
                           const Allocation& allocation);
void report_pageable_pointer(const Viewpoint& now, const Access& access);
[[noreturn]] void report_wild_pointer(const Viewpoint& now, const Access& access);
void report_host_on_device(const Viewpoint& now, const Access& access,
                           const Allocation& allocation);
void report_race(const Viewpoint& now, const Access& access, Stamp earlier, Relation relation,
                 const Allocation& allocation);
// Held back until report_uninitialised_reads.
void note_uninitialised_read(const Viewpoint& now, const Access& access,
                             const Allocation& allocation);

}  // namespace hipsim
