//===- Z3Session.h - A solver for linear integer arithmetic ---------------===//

#ifndef CUDALINT_SYMBOLIC_Z3SESSION_H
#define CUDALINT_SYMBOLIC_Z3SESSION_H

#include "Symbolic/Arithmetic.h"
#include <z3++.h>

namespace cudalint {

struct Z3Session {
  /// Z3's own count of steps, so that answers do not depend on the machine.
  static constexpr unsigned ResourceLimit = 40000;

  z3::context Context;
  z3::solver Solver{Context, z3::solver::simple()};

  Z3Session() {
    Context.set_enable_exceptions(false);
    z3::params Parameters(Context);
    Parameters.set("rlimit", ResourceLimit);
    Parameters.set("ctrl_c", false);
    // The default solver for arithmetic can cut planes for minutes without
    // counting a step. The older one, based on simplex, keeps to the limit.
    Parameters.set("arith.solver", 2U);
    Solver.set(Parameters);
  }

  z3::expr number(Wide V) {
    return Interval::of(I64).contains(V) ? Context.int_val(int64_t(V))
                                         : Context.int_val(toString(V).c_str());
  }
};

} // namespace cudalint

#endif // CUDALINT_SYMBOLIC_Z3SESSION_H
