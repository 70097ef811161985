lux_tests(faults LINKS lux_results RUNS luxprobe probes)
