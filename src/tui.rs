pub enum Start {
    Home,
    Lesson(Box<crate::lesson::Session>),
    Fill(Box<crate::sheet::Filling>, std::path::PathBuf),
}
pub fn run(_: crate::progress::Store, _: Start, _: bool) -> std::io::Result<()> {
    Ok(())
}
