#![no_main]

use std::path::Path;

libfuzzer_sys::fuzz_target!(|source: &str| {
    // No file is opened.
    if !source.contains("data") && !source.contains('\\') {
        for finding in lsq_tutor::lesson::lint(source, Path::new("")) {
            finding.render("lesson.toml", source);
        }
    }
});
