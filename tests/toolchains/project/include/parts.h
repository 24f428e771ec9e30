#pragma once

// Each runs one kernel and returns the number that it wrote.
int static_part();
__attribute__((visibility("default"))) int shared_part();
int object_part();
int device_part();

int count_devices();
