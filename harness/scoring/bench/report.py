from harness.bench.report import BenchReport as BenchReport
from harness.bench.report import summarise as summarise
