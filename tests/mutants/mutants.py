"""Faults that people really make, each as (what it is, file, text to replace, replacement)."""

LIBRARY = "library/gpu_library.hip"

MUTANTS = {
    "static_host_library": [
        ("wrong index", LIBRARY, "output[i] = input[i]", "output[i] = input[threadIdx.x]"),
        (
            "no loop over the grid",
            LIBRARY,
            "i += threads) output[i]",
            "i += threads + count) output[i]",
        ),
        (
            "lost tail",
            LIBRARY,
            "i < count; i += threads) y[i]",
            "i + 1 < count; i += threads) y[i]",
        ),
        ("elements for bytes", LIBRARY, "in.data(), bytes,", "in.data(), count,"),
        (
            "dropped upload",
            LIBRARY,
            "HIP_CHECK(hipMemcpyAsync(device_y.get(), y, bytes, hipMemcpyHostToDevice, stream));",
            "",
        ),
        ("wrong array read back", LIBRARY, "result, device_y.get()", "result, device_x.get()"),
        ("swapped operands", LIBRARY, "fmaf(factor, x[i], y[i])", "fmaf(factor, y[i], x[i])"),
    ],
    "module_api_global": [
        ("wrong index", "kernels.hip", "b[t] = a[t];", "b[t] = a[threadIdx.x];"),
        ("wrong table index", "kernels.hip", "[t % 16]", "[t % 8]"),
        ("global of another size", "kernels.hip", "Array[16];", "Array[32];"),
        ("global left out", "kernels.hip", "a[t] + myDeviceGlobal +", "a[t] +"),
        ("unset global", "main.hip", 'set_global(module, "myDeviceGlobal", &scalar, 1);', ""),
        ("half a global copied", "main.hip", "values, bytes));", "values, (bytes + 4) / 2));"),
        ("swapped arguments", "main.hip", "{&a, &b, &count}", "{&b, &a, &count}"),
    ],
    "vector_add_pinned": [
        ("wrong index", "kernels.hpp", "c[i] = a[i] + b[i]", "c[i] = a[i] + b[threadIdx.x]"),
        ("lost tail", "kernels.hpp", "if (tail < count)", "if (tail + 1 < count)"),
        ("wrong lane", "kernels.hpp", "x.w + y.w", "x.w + y.z"),
        ("wrong offset", "kernels.hpp", "b + start", "b"),
        ("dropped upload", "steps.hpp", "upload(host_chunk, device_chunk, stream);", ""),
        (
            "kernel in the wrong stream",
            "steps.hpp",
            "launch_wide(device_chunk, stream)",
            "launch_wide(device_chunk, streams.main.get())",
        ),
        (
            "side stream never joined",
            "steps.hpp",
            "HIP_CHECK(hipStreamWaitEvent(streams.main.get(), streams.joined.get(), 0));",
            "",
        ),
        ("dropped wait", "main.hip", "HIP_CHECK(hipStreamSynchronize(stream.get()));", ""),
    ],
    "multi_gpu_vector_sum": [
        ("lost remainder", "vector_sum.hpp", "share + (i < remainder ? 1 : 0)", "share"),
        ("overlapping parts", "vector_sum.hpp", "start += length", "start += share"),
        ("chunk offset forgotten", "vector_sum.hpp", "part.start + offset", "part.start"),
        ("one input at the wrong offset", "vector_sum.hpp", "job.b.get() + on_host", "job.b.get()"),
        ("lost tail", "vector_sum.hpp", "if (i < count)", "if (i + 1 < count)"),
        ("no hipSetDevice to create", "vector_sum.hpp", "HIP_CHECK(hipSetDevice(device));", ""),
        (
            "no hipSetDevice to launch",
            "vector_sum.hpp",
            "HIP_CHECK(hipSetDevice(part.device));",
            "",
        ),
        ("dropped wait", "main.hip", "wait_for_all(job);", ""),
    ],
}
