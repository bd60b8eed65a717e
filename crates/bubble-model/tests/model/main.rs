//! The model's tests, as one program so that it is linked once.

mod editing;
mod fingerprints;
mod goals;
mod importing;
mod manifests;
mod match3_properties;
mod match3_reference;
mod match3_rules;
mod reading;
mod recordings;
mod shooter_properties;
mod shooter_reference;
mod shooter_rules;
mod support;
mod versus;
