"""The benchmarks. `./build.sh bench [NAME ...]` runs all of them, or some."""
