"""What every job runs on: budgets, clocks, threads, compiled kernels and CP-SAT."""
