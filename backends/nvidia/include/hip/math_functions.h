// Part of hip_runtime.h; some programs include it by this name.
#pragma once

#include <hip/hip_runtime.h>
