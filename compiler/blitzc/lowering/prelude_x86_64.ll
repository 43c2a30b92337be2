; Replaces helpers of prelude.ll with what this processor does in one instruction.

declare void @llvm.debugtrap() ; for Stop: only here does a program go on after it
declare i32 @llvm.x86.sse.cvtss2si(<4 x float>)

define internal i32 @float.to_int(float %value) alwaysinline nounwind {
  %vector = insertelement <4 x float> poison, float %value, i64 0
  %result = call i32 @llvm.x86.sse.cvtss2si(<4 x float> %vector)
  ret i32 %result
}
