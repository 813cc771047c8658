#![no_main]

use lsq_tutor::document::text::Layout;
use lsq_tutor::problem::Spec;
use lsq_tutor::sheet::{Checked, Sheet};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(sheet) = Sheet::parse(text) else {
        return;
    };
    // No file is opened.
    let spec = Spec {
        data: None,
        ..sheet.spec.clone()
    }
    .or(&Spec::of_points("(1,2) (2,3) (4,5)"));
    if let Ok(problem) = spec.load() {
        Layout {
            width: 60,
            ascii: false,
        }
        .write(&Checked::new(&problem, &sheet).document(true, &lsq_tutor::document::Neutral));
    }
});
