"""Try any tactics on the theorems of any Lean code."""

from harness.scoring.bench.plan import Plan
from harness.service.bench.run import BenchProgress, BenchRequest, BenchResults, bench, bench_text, benched

__all__ = ["BenchProgress", "BenchRequest", "BenchResults", "Plan", "bench", "bench_text", "benched"]
