//===- removed_mark.h - How cuda-removed-api knows a removed API ----------===//

#ifndef CUDALINT_COMPAT_REMOVED_MARK_H
#define CUDALINT_COMPAT_REMOVED_MARK_H

#define __CUDA_LINT_REMOVED __attribute__((annotate("cuda-lint-removed")))

#endif // CUDALINT_COMPAT_REMOVED_MARK_H
