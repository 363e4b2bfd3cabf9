//! The commands and the library, tested from outside. One binary, since each costs a link.

mod backtracker;
mod bench;
mod certify;
mod confirm;
mod contract;
mod decimal;
mod dict;
mod explain;
mod faults;
mod generate;
mod install;
mod large;
mod layouts;
mod manual;
mod model2sudoku;
mod properties;
mod records;
mod released;
mod run;
mod scale;
mod sudoku2cnf;
mod support;
mod system;
mod variant_files;
mod variant_rules;
