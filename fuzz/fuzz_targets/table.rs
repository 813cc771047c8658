#![no_main]

use lsq_tutor::table::{Options, Table};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Workbooks are read by a library, and only the layout of text is ours.
    if bytes.starts_with(b"PK") || bytes.starts_with(b"\xd0") {
        return;
    }
    if let Ok(table) = Table::from_reader(
        "input",
        std::io::Cursor::new(bytes.to_vec()),
        &Options::default(),
    ) {
        let numeric: Vec<usize> = (0..table.columns().len())
            .filter(|&j| table.columns()[j].numeric)
            .take(2)
            .collect();
        let _ = table.read_numbers(&numeric, &mut |batch| {
            assert!(
                batch
                    .columns()
                    .iter()
                    .all(|column| column.len() == batch.lines.len())
            );
            Ok(())
        });
    }
});
