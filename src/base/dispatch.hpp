#pragma once

#include <array>
#include <type_traits>

// Highway's own dispatch needs its shared library, which spends 4 ms of every start on calibrating a timer.

namespace diorama {

/// The baseline is what the compiler was told to assume: SSSE3 on x86-64, NEON on Arm.
enum class InstructionSet { baseline, avx2, avx512 };
inline constexpr std::array instruction_set_names{"baseline", "avx2", "avx512"};

/// The widest that the processor has, and that DIORAMA_SIMD allows.
InstructionSet widest_instruction_set();

/// The one that kernels run on. Only tests change it.
InstructionSet& chosen_instruction_set();

template <class Kernel>
Kernel* choose_kernel(Kernel* baseline, std::type_identity_t<Kernel*> avx2, std::type_identity_t<Kernel*> avx512) {
  const InstructionSet chosen = chosen_instruction_set();
  if (avx512 && chosen >= InstructionSet::avx512) return avx512;
  return avx2 && chosen >= InstructionSet::avx2 ? avx2 : baseline;
}

}  // namespace diorama

/// The best compiled version of a kernel.
#define DIORAMA_KERNEL(name) choose_kernel(&HWY_STATIC_DISPATCH(name), HWY_CHOOSE_AVX2(name), HWY_CHOOSE_AVX3(name))
