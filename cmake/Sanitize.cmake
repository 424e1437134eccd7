# AddressSanitizer, UBSan and libFuzzer's coverage, so that one build serves the tests and the fuzzers. Clang only.

# -fwrapv takes signed overflow out of `undefined`, and only a flag of its own puts it back.
# conformance/fuzz/wraps.supp says where it is meant.
set(sanitizers -fsanitize=address,undefined,fuzzer-no-link -fsanitize=signed-integer-overflow)
add_compile_options(${sanitizers} -gline-tables-only -fno-omit-frame-pointer)
add_compile_definitions(_GLIBCXX_ASSERTIONS SCHEDLAB_SANITIZE)
add_link_options(${sanitizers})
