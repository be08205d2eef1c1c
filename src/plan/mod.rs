//! The models of every plan kind and their readers. Nothing here touches the outside world.

pub mod audit;
pub mod declared;
pub mod edits;
pub mod execplan;
pub mod formats;
pub mod frontmatter;
pub mod history;
pub mod lifecycle;
pub mod list;
pub mod order;
pub mod quality;
pub mod ralph;
pub mod review;
pub mod settings;
pub mod source;
pub mod synth;
pub mod tasks;
