module
-- With no prelude and a meta import, Lean loads compiled code alone, which halves the worker's start.
prelude
meta import DmiEntry
