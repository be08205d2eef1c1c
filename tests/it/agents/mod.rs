//! How planc talks to agents, with shell scripts in their place.

mod acp;
mod terminal;
mod threads;
