mod consensus;
mod corpus;
mod exploration;
pub mod receipt;
mod rejections;
