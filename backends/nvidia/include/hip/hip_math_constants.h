#pragma once

#include <hip_api/math_constants.h>
