#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| gridreel::fuzz::apgcode(data));
