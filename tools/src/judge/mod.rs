//! A local judge.
