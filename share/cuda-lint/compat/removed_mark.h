//===- removed_mark.h - How cuda-removed-api knows a removed API ----------===//

#ifndef CUDALINT_COMPAT_REMOVED_MARK_H
#define CUDALINT_COMPAT_REMOVED_MARK_H

#define __CUDA_LINT_REMOVED __attribute__((annotate("cuda-lint-removed")))

// Name, unless the program has taken it: then __CUDA_LINT_OWN_Name is defined
// as a comma and an unused name.
#define __CUDA_LINT_NAME(Name) __CUDA_LINT_PICK(__CUDA_LINT_OWN_##Name, Name, )
#define __CUDA_LINT_PICK(...) __CUDA_LINT_SECOND(__VA_ARGS__)
#define __CUDA_LINT_SECOND(First, Second, ...) Second

#define __CUDA_LINT_FUNCTION(Result, Name, ...)                                \
  extern "C" __CUDA_LINT_REMOVED Result __CUDA_LINT_NAME(Name)(__VA_ARGS__);

// An enumerator that its type has lost. Unlike a macro, it does not answer a
// program's #ifdef.
#define __CUDA_LINT_CONSTANT(Type, Name, Value)                                \
  __CUDA_LINT_REMOVED const Type __CUDA_LINT_NAME(Name) = Type(Value);

namespace __cuda_lint {
enum Old { old = 1 };
} // namespace __cuda_lint

// An old signature, as an overload of the new. Clang takes no address of a
// function whose enable_if reads a parameter, so `auto F = &Name` still names
// the new one; and with that parameter it cannot clash with a program's shim.
#define __CUDA_LINT_OLD_FORM(Result, Name, ...)                                \
  __CUDA_LINT_REMOVED Result Name(__VA_ARGS__,                                 \
                                  __cuda_lint::Old __old = __cuda_lint::old)   \
      __attribute__((enable_if(__old == __cuda_lint::old, "")));

// These surround what a library's namespace has lost. A qualified name finds it
// only if the program has put no shim of that name into the namespace.
#define __CUDA_LINT_MEMBERS_BEGIN namespace __CUDA_LINT_REMOVED __removed {
#define __CUDA_LINT_MEMBERS_END                                                \
  }                                                                            \
  using namespace __removed;

#endif // CUDALINT_COMPAT_REMOVED_MARK_H
