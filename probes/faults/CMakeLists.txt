lux_tests(faults LINKS lux_report RUNS luxprobe probes)
