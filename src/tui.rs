//! The full-screen front end: keys become inputs, and views become frames.

mod app;
mod burst;
mod canvas;
mod editor;
mod front_end;
mod keys;
mod menu;
mod question;
mod reading;
mod terminal;
mod theme;

use std::io;

use crossterm::event::{self, Event};

pub use app::App;
pub use front_end::front_end;

use crate::dialog::Tutor;

pub fn run(tutor: Tutor, ascii: bool) -> io::Result<Tutor> {
    let colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut app = App::new(tutor, ascii, colour);
    let (_guard, mut screen) = terminal::open()?;
    while app.is_running() {
        screen.draw(|frame| app.draw(frame))?;
        // The frame comes first, because saving waits for the disk.
        if app.save() {
            continue;
        }
        let events = read_burst()?;
        let is_resized = events
            .iter()
            .any(|event| matches!(event, Event::Resize(..)));
        app.handle_burst(events);
        if is_resized || terminal::was_written_over() {
            screen.resize(screen.size()?.into())?;
        }
    }
    Ok(app.into_tutor())
}

/// The next event, and all that arrive with it.
fn read_burst() -> io::Result<Vec<Event>> {
    let mut events = Vec::new();
    let mut keys = 0;
    loop {
        let event = event::read()?;
        keys += usize::from(burst::character(&event).is_some());
        events.push(event);
        if !event::poll(burst::patience_after(keys))? {
            return Ok(events);
        }
    }
}
