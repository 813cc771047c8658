//! Every conversation with a learner: an input goes in, and a view comes out.
//!
//! A front end holds a [`Tutor`], draws its [`View`] and sends it [`Input`]. It knows no dialogue.

mod contract;
mod data_file;
mod fill;
mod home;
mod homework;
mod lesson;
mod menu;
mod reading;
mod tutor;
mod view;

pub use contract::{FrontEnd, Input, Medium};
pub use tutor::{Start, Tutor};
pub use view::{
    Choice, Control, Entry, Menu, Offer, Position, Preview, Question, Reading, Side, View,
    WorkPanel, noted,
};
