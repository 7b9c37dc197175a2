#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| wildgrid::internals::fuzz::marks(bytes));
