//! The prover's verdicts, held against the tables.

mod agreement;
mod catalogue;
mod counting;
mod discovery;
mod false_twins;
mod families;
mod kernel;
mod limits;
mod mutated_proofs;
mod mutated_rules;
mod partitions;
mod play;
mod roots;
mod seeds;
mod strategy;
mod support;
mod words;
