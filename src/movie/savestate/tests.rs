//! Savestates.
