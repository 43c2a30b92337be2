; The part of the prelude that is repeated for each integer type in which arithmetic is done.
; $name is the type's name in lower case, and $T its type in IR.

declare $T @llvm.abs.$T($T, i1)
declare $T @llvm.scmp.$T.$T($T, $T)

define internal $T @$name.abs($T %value) alwaysinline nounwind {
  %result = call $T @llvm.abs.$T($T %value, i1 false)
  ret $T %result
}

define internal $T @$name.sgn($T %value) alwaysinline nounwind {
  %result = call $T @llvm.scmp.$T.$T($T %value, $T 0)
  ret $T %result
}

; Whether a divisor is neither 0, which stops the program, nor -1, which may overflow.
define internal i1 @$name.is_plain_divisor($T %divisor, i32 %line) alwaysinline nounwind {
  %raised = add $T %divisor, 1
  %is_plain = icmp ugt $T %raised, 1
  br i1 %is_plain, label %done, label %special, !prof !10
special:
  %is_zero = icmp eq $T %divisor, 0
  br i1 %is_zero, label %zero, label %done
zero:
  call void @bb_fail_at(i32 %line, ptr @message.division)
  unreachable
done:
  ret i1 %is_plain
}

define internal $T @$name.sdiv($T %dividend, $T %divisor, i32 %line) alwaysinline nounwind {
  %is_plain = call i1 @$name.is_plain_divisor($T %divisor, i32 %line)
  br i1 %is_plain, label %divide, label %negate, !prof !10
divide:
  %quotient = sdiv $T %dividend, %divisor
  ret $T %quotient
negate:
  %negated = sub $T 0, %dividend
  ret $T %negated
}

define internal $T @$name.srem($T %dividend, $T %divisor, i32 %line) alwaysinline nounwind {
  %is_plain = call i1 @$name.is_plain_divisor($T %divisor, i32 %line)
  br i1 %is_plain, label %divide, label %none, !prof !10
divide:
  %remainder = srem $T %dividend, %divisor
  ret $T %remainder
none:
  ret $T 0
}

define internal void @$name.check_divisor($T %divisor, i32 %line) alwaysinline nounwind {
  %is_plain = icmp ne $T %divisor, 0
  br i1 %is_plain, label %done, label %zero, !prof !10
zero:
  call void @bb_fail_at(i32 %line, ptr @message.division)
  unreachable
done:
  ret void
}

define internal $T @$name.udiv($T %dividend, $T %divisor, i32 %line) alwaysinline nounwind {
  call void @$name.check_divisor($T %divisor, i32 %line)
  %quotient = udiv $T %dividend, %divisor
  ret $T %quotient
}

define internal $T @$name.urem($T %dividend, $T %divisor, i32 %line) alwaysinline nounwind {
  call void @$name.check_divisor($T %divisor, i32 %line)
  %remainder = urem $T %dividend, %divisor
  ret $T %remainder
}
