"""./dev bench: what cuda-lint costs, beside the compilers."""
