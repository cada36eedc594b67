#include "base/dispatch.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>

namespace diorama {
namespace {

InstructionSet processors_widest() {
#ifdef __x86_64__
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("fma"))
    return InstructionSet::baseline;
  return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")
             ? InstructionSet::avx512
             : InstructionSet::avx2;
#else
  return InstructionSet::baseline;
#endif
}

}  // namespace

InstructionSet widest_instruction_set() {
  const char* const limit = std::getenv("DIORAMA_SIMD");
  const auto* const named =
      std::find(instruction_set_names.begin(), instruction_set_names.end() - 1, std::string_view(limit ? limit : ""));
  return std::min(processors_widest(), static_cast<InstructionSet>(named - instruction_set_names.begin()));
}

InstructionSet& chosen_instruction_set() {
  static InstructionSet chosen = widest_instruction_set();
  return chosen;
}

}  // namespace diorama
