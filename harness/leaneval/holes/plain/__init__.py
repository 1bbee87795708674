"""The driver for any Lean. It compiles nothing of ours, and runs only `lean` and the kernel's replay."""
