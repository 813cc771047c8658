//! The full-screen interface: key, then action, then state, then frame.

mod app;
mod canvas;
mod editor;
mod keys;
mod page;
mod screens;
mod terminal;
mod theme;

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use crossterm::event::{self, Event};

pub use app::App;

use crate::lesson::Session;
use crate::progress::Store;
use crate::sheet::Filling;

pub enum Start {
    Home,
    Lesson(Box<Session>),
    /// A sheet, and where it is saved.
    Fill(Box<Filling>, PathBuf),
}

pub fn run(store: Store, start: Start, ascii: bool) -> io::Result<()> {
    let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut app = App::new(store, start, ascii, colour);
    app.report_progress_with(terminal::show_progress);
    let (_guard, mut screen) = terminal::open()?;
    while app.is_running() {
        screen.draw(|frame| app.draw(frame))?;
        // The frame comes first, because saving waits for the disk.
        if app.save() {
            continue;
        }
        // Keys that arrive together are drawn once.
        let mut waiting = true;
        while waiting && app.is_running() {
            let event = event::read()?;
            app.handle(&event);
            if matches!(event, Event::Resize(..)) || terminal::was_written_over() {
                screen.resize(screen.size()?.into())?;
            }
            waiting = !app.has_unsaved_work() && event::poll(Duration::ZERO)?;
        }
    }
    app.save();
    Ok(())
}
