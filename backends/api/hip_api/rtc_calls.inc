// hiprtc's calls, in the form of calls.inc. Each returns hiprtcResult.
// clang-format off
HIP_CALL(hiprtcVersion, nvrtcVersion, (int* major, int* minor), (major, minor))
HIP_ADAPTED_CALL(hiprtcCreateProgram, (hiprtcProgram* program, const char* source, const char* name, int header_count, const char* const* headers, const char* const* header_names))
HIP_CALL(hiprtcDestroyProgram, nvrtcDestroyProgram, (hiprtcProgram* program), (program))
HIP_CALL(hiprtcAddNameExpression, nvrtcAddNameExpression, (hiprtcProgram program, const char* expression), (program, expression))
HIP_ADAPTED_CALL(hiprtcCompileProgram, (hiprtcProgram program, int option_count, const char* const* options))
HIP_CALL(hiprtcGetLoweredName, nvrtcGetLoweredName, (hiprtcProgram program, const char* expression, const char** name), (program, expression, name))
HIP_CALL(hiprtcGetProgramLogSize, nvrtcGetProgramLogSize, (hiprtcProgram program, size_t* bytes), (program, bytes))
HIP_CALL(hiprtcGetProgramLog, nvrtcGetProgramLog, (hiprtcProgram program, char* log), (program, log))
HIP_CALL(hiprtcGetCodeSize, nvrtcGetPTXSize, (hiprtcProgram program, size_t* bytes), (program, bytes))
HIP_CALL(hiprtcGetCode, nvrtcGetPTX, (hiprtcProgram program, char* code), (program, code))
