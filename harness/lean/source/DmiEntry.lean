module
-- A private import passes on the worker's code but none of `Init`'s declarations. Were those mapped
-- already, Lean would have to copy them, 70 MB, when the worker imports `Init` for the text that it reads.
prelude
import DmiServe
