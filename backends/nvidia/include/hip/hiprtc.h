// hiprtc on NVRTC; link with -lnvrtc. The code that it yields is PTX, for hipModuleLoadData.
#pragma once

#include <hip/hip_common.h>
#include <nvrtc.h>

#include <string>
#include <vector>

enum hiprtcResult : int {
#define HIP_RTC_RESULT(name, value) HIPRTC_##name = NVRTC_##name,
#include <hip_api/rtc_results.inc>
#undef HIP_RTC_RESULT
};

using hiprtcProgram = nvrtcProgram;

#define HIP_ADAPTED_CALL(name, parameters) inline hiprtcResult name parameters;
#define HIP_CALL(name, cuda, parameters, arguments) \
  inline hiprtcResult name parameters { return static_cast<hiprtcResult>(cuda arguments); }
#include <hip_api/rtc_calls.inc>
#undef HIP_CALL
#undef HIP_ADAPTED_CALL

inline const char* hiprtcGetErrorString(hiprtcResult result) {
  switch (result) {
#define HIP_RTC_RESULT(name, value) \
  case HIPRTC_##name:               \
    return "HIPRTC_" #name;
#include <hip_api/rtc_results.inc>
#undef HIP_RTC_RESULT
  }
  return nvrtcGetErrorString(static_cast<nvrtcResult>(result));
}

namespace hip_nvidia {

// What every program sees. NVRTC has no standard library, so it cannot read our usual headers.
constexpr const char* kRtcPreludeName = "hip/hip_runtime.h";
constexpr const char* kRtcPrelude = R"(#pragma once
#define __HIPCC__ 1
#define __HIPCC_RTC__ 1
#define __HIP_DEVICE_COMPILE__ 1
#define __HIP_PLATFORM_NVIDIA__ 1
#define __shfl(...) __shfl_sync(__activemask(), __VA_ARGS__)
#define __shfl_up(...) __shfl_up_sync(__activemask(), __VA_ARGS__)
#define __shfl_down(...) __shfl_down_sync(__activemask(), __VA_ARGS__)
#define __shfl_xor(...) __shfl_xor_sync(__activemask(), __VA_ARGS__)
#define __ballot(...) ((unsigned long long)__ballot_sync(__activemask(), __VA_ARGS__))
#define __all(...) __all_sync(__activemask(), __VA_ARGS__)
#define __any(...) __any_sync(__activemask(), __VA_ARGS__)
)";

inline std::string rtc_prelude() {
  std::string text = kRtcPrelude;
  for (const std::string axis : {"x", "y", "z"}) {
    text += "#define hipThreadIdx_" + axis + " threadIdx." + axis + "\n";
    text += "#define hipBlockIdx_" + axis + " blockIdx." + axis + "\n";
    text += "#define hipBlockDim_" + axis + " blockDim." + axis + "\n";
    text += "#define hipGridDim_" + axis + " gridDim." + axis + "\n";
  }
  return text;
}

}  // namespace hip_nvidia

inline hiprtcResult hiprtcCreateProgram(hiprtcProgram* program, const char* source,
                                        const char* name, int header_count,
                                        const char* const* headers,
                                        const char* const* header_names) {
  if (header_count < 0 || (header_count > 0 && (headers == nullptr || header_names == nullptr))) {
    return HIPRTC_ERROR_INVALID_INPUT;
  }
  const std::string prelude = hip_nvidia::rtc_prelude();
  std::vector<const char*> texts(headers, headers + header_count);
  std::vector<const char*> names(header_names, header_names + header_count);
  texts.push_back(prelude.c_str());
  names.push_back(hip_nvidia::kRtcPreludeName);
  return static_cast<hiprtcResult>(
      nvrtcCreateProgram(program, source, name, header_count + 1, texts.data(), names.data()));
}

inline hiprtcResult hiprtcCompileProgram(hiprtcProgram program, int option_count,
                                         const char* const* options) {
  if (option_count < 0 || (option_count > 0 && options == nullptr))
    return HIPRTC_ERROR_INVALID_INPUT;
  const std::string offload_arch = "--offload-arch=";
  std::vector<std::string> translated{std::string("--pre-include=") + hip_nvidia::kRtcPreludeName};
  for (int i = 0; i < option_count; ++i) {
    const std::string option = options[i];
    if (option.rfind(offload_arch, 0) == 0) {
      translated.push_back("--gpu-architecture=" + option.substr(offload_arch.size()));
    } else if (option == "-ffast-math") {
      translated.emplace_back("--use_fast_math");
    } else if (option.size() != 3 || option.rfind("-O", 0) != 0) {  // NVRTC always optimises.
      translated.push_back(option);
    }
  }
  std::vector<const char*> arguments;
  arguments.reserve(translated.size());
  for (const std::string& option : translated) arguments.push_back(option.c_str());
  return static_cast<hiprtcResult>(
      nvrtcCompileProgram(program, static_cast<int>(arguments.size()), arguments.data()));
}
