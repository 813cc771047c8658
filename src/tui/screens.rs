//! A file for each screen.

mod data_file;
mod fill;
mod home;
mod homework;
mod lesson;
mod menu;
mod reader;

pub(super) use fill::fill;
pub(super) use home::home;
pub(super) use lesson::lesson;
