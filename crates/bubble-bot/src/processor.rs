//! Using the newer instructions of the processor that the program finds itself on.

/// Does `work` with AVX2 and the bit-counting instructions, where there are any. The results are the same without.
///
/// Only code that is inlined into `work` gains, which is why so much of a turn is `#[inline(always)]`.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(crate) fn at_full_speed<T>(work: impl FnOnce() -> T) -> T {
    work()
}
