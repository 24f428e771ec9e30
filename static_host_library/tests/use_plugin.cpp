// Links the shared library alone: neither the archive nor HIP.
extern "C" int run_plugin();

int main() { return run_plugin(); }
