; The part of the prelude that is repeated for Float and Double, as integers.ll is for integers.

declare $T @llvm.fabs.f$bits($T)

define internal $T @$name.abs($T %value) alwaysinline nounwind {
  %result = call $T @llvm.fabs.f$bits($T %value)
  ret $T %result
}

define internal $T @$name.sgn($T %value) alwaysinline nounwind {
  %is_above = fcmp ogt $T %value, 0.0
  %is_below = fcmp olt $T %value, 0.0
  %unless_above = select i1 %is_below, $T -1.0, $T 0.0
  %result = select i1 %is_above, $T 1.0, $T %unless_above
  ret $T %result
}
