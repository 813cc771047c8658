#![no_main]


libfuzzer_sys::fuzz_target!(|source: &str| {
    // No file is opened.
    if !source.contains("data") && !source.contains('\\') {
        for finding in lsq_tutor::lesson::lint(source, &lsq_tutor::files::Folder::empty()) {
            finding.render("lesson.toml", source);
        }
    }
});
