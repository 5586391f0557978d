- id: cuda-lint
  name: cuda-lint
  description: Finds CUDA launch and indexing mistakes.
  entry: scripts/pre-commit-hook.sh
  language: script
  # Any of these may be included by a CUDA file, or be compiled as one.
  files: '(?i)\.(cu|cuh|c|cc|cpp|cxx|h|hh|hpp|hxx|inc|inl|ipp|tpp)$'
  # cuda-lint uses all cores itself, and reports a shared header once.
  require_serial: true
