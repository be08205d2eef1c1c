//! The models of every plan kind and their readers. Nothing here touches the outside world.

pub mod audit;
pub mod declared;
pub mod edits;
pub mod execplan;
pub mod frontmatter;
pub mod history;
pub mod lifecycle;
pub mod list;
pub mod order;
pub mod paths;
pub mod project_files;
pub mod quality;
pub mod ralph;
pub mod review;
pub mod schedule;
mod section_kind;
pub mod settings;
pub mod state;
pub mod synth;
pub mod tasks;
