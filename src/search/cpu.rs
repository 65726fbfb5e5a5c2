//! Runs hot code with the processor's bit and vector instructions, where it has them.
#![allow(unsafe_code)]

/// Calls `work`. Whatever is inlined into it is compiled twice, once for AVX2, BMI and POPCNT,
/// and the choice is made at run time. So mark the closure and its callees `#[inline(always)]`;
/// a recursive search passes through here at each level.
#[inline(always)]
pub fn with_best_instructions<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
    {
        // SAFETY: the processor has every feature that the function is compiled for.
        return unsafe { with_avx2(work) };
    }
    work()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}
