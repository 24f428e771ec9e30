// hipsim-cc includes this ahead of every HIP source: all that the rewritten code needs.
#pragma once

#include <hipsim/control_flow.h>
#include <hipsim/kernel.h>
#include <hipsim/thread.h>
#include <hipsim/variables.h>

#ifdef __HIPSIM_CHECK__
// Compilers leave these to a sanitizer's library instead of instrumenting them.
__asm__(
    ".set memcpy, hipsim_checked_memcpy\n"
    ".set memmove, hipsim_checked_memmove\n"
    ".set memset, hipsim_checked_memset\n"
    ".set memcmp, hipsim_checked_memcmp");
#endif

#ifdef __HIPSIM_CODE_OBJECT__
// hipModuleLoad looks for this text before it lets a file run.
__attribute__((used)) static const char hipsim_code_object_mark[] = HIPSIM_CODE_OBJECT_MARK;
#endif
