"""Run as `python scripts/benchmark COMMAND`. `--help` lists the commands."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # Python put this folder first on the path, but the package is found from the one above.
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from benchmark.command import benchmark
    from benchmark.measure import BenchmarkError

    try:
        benchmark(prog_name="python scripts/benchmark")
    except (BenchmarkError, OSError) as error:
        sys.exit(f"error: {error}")
