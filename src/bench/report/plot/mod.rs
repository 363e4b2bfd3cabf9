//! Cactus and scatter plots as SVG.

mod axes;
mod cactus;
mod legend;
mod scatter;
mod style;

pub(crate) use cactus::cactus;
pub(crate) use scatter::scatter;
