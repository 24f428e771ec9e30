// The same problems as plain OpenMP loops: what the cores can do with no GPU model in the way.
#include "problems.h"

namespace {

int time_add(size_t count) {
  const Floats a = input(count, 1);
  const Floats b = input(count, 2);
  Floats c(count, -1);
  const double time = best_time([&] {
#pragma omp parallel for
    for (size_t i = 0; i < count; ++i) c[i] = a[i] + b[i];
  });
  return conclude(time, is_sum(a, b, c));
}

int time_reduce(size_t count) {
  const Floats in = input(count, 3);
  Floats sums(count / 256, -1);
  const double time = best_time([&] {
#pragma omp parallel for
    for (size_t block = 0; block < sums.size(); ++block) {
      float sum = 0;
      for (size_t i = 0; i < 256; ++i) sum += in[block * 256 + i];
      sums[block] = sum;
    }
  });
  return conclude(time, are_block_sums(in, sums));
}

int time_multiply(size_t side) {
  const Floats a = input(side * side, 4);
  const Floats b = input(a.size(), 5);
  Floats c(a.size(), -1);
  const double time = best_time([&] {
#pragma omp parallel for
    for (size_t row = 0; row < side; ++row) {
      std::fill_n(&c[row * side], side, 0.0F);
      for (size_t k = 0; k < side; ++k) {
        for (size_t j = 0; j < side; ++j) c[row * side + j] += a[row * side + k] * b[k * side + j];
      }
    }
  });
  return conclude(time, is_product(a, b, c, side));
}

}  // namespace

int main(int argc, char** argv) {
  const Problem problem(argc, argv);
  if (problem.name == "add") return time_add(problem.elements);
  if (problem.name == "reduce") return time_reduce(problem.elements);
  return problem.name == "multiply" ? time_multiply(problem.side) : 2;
}
