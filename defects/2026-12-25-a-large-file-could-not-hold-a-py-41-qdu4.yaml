title: A large file could not hold [a.py:41]
date: 2026-12-25
found_by: a review of the source
where: src/scarlog/store/yaml/read.py
mechanism: one-job-two-paths
blast_radius: "unmeasured: any YAML file over 64 KiB with such a list"
cause: only small files got the second parser, which knows YAML 1.2
fix: a large file is parsed again with those colons hidden
pinned_by: tests/store/test_saved_files.py::test_a_file_reads_the_same_at_any_size
