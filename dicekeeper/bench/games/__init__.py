"""The parts of the benchmark that measure the games themselves."""
