//! A formulation with its LP bound and proof.
