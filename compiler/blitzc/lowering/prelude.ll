; The pieces of the runtime that are small enough to inline. A unit takes only the items that it
; refers to. What include/blitz declares needs no declaration here, and a dollar sign asks it for a
; constant, for the type of a struct or a field, or for a field's offset.

; Alias classes: accesses with different tags never overlap.
!0 = !{!"blitz"}
!1 = !{!{!"references", !0}, !{!"references", !0}, i64 0}
!2 = !{!{!"string length", !0}, !{!"string length", !0}, i64 0}
!3 = !{!{!"string bytes", !0}, !{!"string bytes", !0}, i64 0}
!4 = !{!{!"object fields", !0}, !{!"object fields", !0}, i64 0}
!5 = !{!{!"object links", !0}, !{!"object links", !0}, i64 0}
!6 = !{!{!"handles and banks", !0}, !{!"handles and banks", !0}, i64 0}
!7 = !{!{!"pixel caches", !0}, !{!"pixel caches", !0}, i64 0}
!8 = !{!{!"pixels", !0}, !{!"pixels", !0}, i64 0}

!10 = !{!"branch_weights", i32 2000, i32 1}

@message.division = private constant [23 x i8] c"Integer divide by zero\00"
@message.object = private constant [22 x i8] c"Object does not exist\00"

declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare i32 @llvm.bswap.i32(i32)
declare i32 @llvm.fshr.i32(i32, i32, i32)
declare float @llvm.sqrt.f32(float)
declare float @llvm.roundeven.f32(float)
declare double @llvm.pow.f64(double, double)
declare double @pow(double, double) memory(none) nounwind willreturn
declare i64 @llvm.llrint.i64.f64(double)
declare i64 @llvm.fptoui.sat.i64.f64(double)

; Numbers. More is in integers.ll and reals.ll.

define internal float @float.power(float %base, float %exponent) alwaysinline nounwind {
  %wide_base = fpext float %base to double
  %wide_exponent = fpext float %exponent to double
  %wide = call double @llvm.pow.f64(double %wide_base, double %wide_exponent)
  %result = fptrunc double %wide to float
  ret float %result
}

; Left to itself, the optimiser would replace some powers by what differs from pow in the last bit.
define internal double @double.power(double %base, double %exponent) alwaysinline nounwind {
  %is_square = fcmp oeq double %exponent, 2.0
  br i1 %is_square, label %square, label %other
square:
  %product = fmul double %base, %base
  ret double %product
other:
  %result = call double @pow(double %base, double %exponent) nobuiltin
  ret double %result
}

; Ties go to even. NaN becomes 0, and whatever does not fit the nearest that does.
define internal i64 @double.to_long(double %value) alwaysinline nounwind {
  %rounded = call i64 @llvm.llrint.i64.f64(double %value)
  %size = call double @llvm.fabs.f64(double %value)
  %fits = fcmp olt double %size, 9223372036854775808.0
  br i1 %fits, label %inside, label %outside, !prof !10
inside:
  ret i64 %rounded
outside:
  %is_above = fcmp ogt double %value, 0.0
  %is_below = fcmp olt double %value, 0.0
  %unless_above = select i1 %is_below, i64 -9223372036854775808, i64 0
  %limit = select i1 %is_above, i64 9223372036854775807, i64 %unless_above
  ret i64 %limit
}

define internal i64 @double.to_ulong(double %value) alwaysinline nounwind {
  %is_positive = fcmp ogt double %value, 0.0
  %is_small = fcmp olt double %value, 9223372036854775808.0
  %fits_long = and i1 %is_positive, %is_small
  br i1 %fits_long, label %inside, label %outside, !prof !10
inside:
  %rounded = call i64 @llvm.llrint.i64.f64(double %value)
  ret i64 %rounded
outside:
  %whole = call i64 @llvm.fptoui.sat.i64.f64(double %value)
  ret i64 %whole
}

; Ties go to even. NaN, and whatever does not fit, becomes the lowest int.
define internal i32 @float.to_int(float %value) alwaysinline nounwind {
  %rounded = call float @llvm.roundeven.f32(float %value)
  %size = call float @llvm.fabs.f32(float %rounded)
  %fits = fcmp olt float %size, 2147483648.0
  %int = fptosi float %rounded to i32
  %result = select i1 %fits, i32 %int, i32 -2147483648
  ret i32 %result
}

; Strings

define internal ptr @string.or_empty(ptr %held) alwaysinline nounwind {
  %is_null = icmp eq ptr %held, null
  %string = select i1 %is_null, ptr @bb_string_empty, ptr %held
  ret ptr %string
}

define internal void @string.retain(ptr %string) alwaysinline nounwind {
  %address = getelementptr i8, ptr %string, i64 $offset(BBString.references)
  %before = load $type(BBString.references), ptr %address, !tbaa !1
  %after = add i32 %before, 1
  store i32 %after, ptr %address, !tbaa !1
  ret void
}

define internal void @string.release(ptr %string) uwtable nounwind {
  %is_null = icmp eq ptr %string, null
  br i1 %is_null, label %done, label %count
count:
  %address = getelementptr i8, ptr %string, i64 $offset(BBString.references)
  %before = load $type(BBString.references), ptr %address, !tbaa !1
  %after = add i32 %before, -1
  store i32 %after, ptr %address, !tbaa !1
  %was_last = icmp eq i32 %after, 0
  br i1 %was_last, label %free, label %done
free:
  call void @bb_string_free(ptr %string)
  br label %done
done:
  ret void
}

define internal i32 @inline.Len(ptr %string) alwaysinline nounwind {
  %address = getelementptr i8, ptr %string, i64 $offset(BBString.length)
  %length = load $type(BBString.length), ptr %address, !tbaa !2
  ret i32 %length
}

; An empty string has its closing zero here.
define internal i32 @string.first_byte(ptr %string) alwaysinline nounwind {
  %address = getelementptr i8, ptr %string, i64 $offset(BBString.bytes)
  %byte = load i8, ptr %address, !tbaa !3
  %code = zext i8 %byte to i32
  ret i32 %code
}

; Most strings that differ do so in their length or their first byte.
define internal i32 @string.differs(ptr %left, ptr %right) uwtable nounwind {
  %left_length = call i32 @inline.Len(ptr %left)
  %right_length = call i32 @inline.Len(ptr %right)
  %left_byte = call i32 @string.first_byte(ptr %left)
  %right_byte = call i32 @string.first_byte(ptr %right)
  %lengths = xor i32 %left_length, %right_length
  %bytes = xor i32 %left_byte, %right_byte
  %difference = or i32 %lengths, %bytes
  %differs = icmp ne i32 %difference, 0
  %is_short = icmp ult i32 %right_length, 2
  %is_settled = or i1 %differs, %is_short
  br i1 %is_settled, label %settled, label %compare
settled:
  ret i32 %difference
compare:
  %order = call i32 @bb_string_compare(ptr %left, ptr %right)
  ret i32 %order
}

; Objects

define internal ptr @object.fields(ptr %object) alwaysinline nounwind null_pointer_is_valid {
  %address = getelementptr i8, ptr %object, i64 $offset(BBObject.fields)
  %fields = load ptr, ptr %address, !tbaa !4
  ret ptr %fields
}

; Null for Null and for every deleted object.
define internal ptr @object.identity(ptr %object) alwaysinline nounwind {
  %is_null = icmp eq ptr %object, null
  br i1 %is_null, label %none, label %some
none:
  ret ptr null
some:
  %address = getelementptr i8, ptr %object, i64 $offset(BBObject.fields)
  %fields = load ptr, ptr %address, !tbaa !4
  ret ptr %fields
}

define internal ptr @object.fields_or_blank(ptr %object, ptr %type) alwaysinline nounwind {
  %fields = call ptr @object.identity(ptr %object)
  %exists = icmp ne ptr %fields, null
  br i1 %exists, label %some, label %none, !prof !10
some:
  ret ptr %fields
none:
  %blank = call ptr @bb_object_blank_fields(ptr %type)
  ret ptr %blank
}

define internal void @object.retain(ptr %object) alwaysinline nounwind {
  %is_null = icmp eq ptr %object, null
  br i1 %is_null, label %done, label %count
count:
  %address = getelementptr i8, ptr %object, i64 $offset(BBObject.references)
  %before = load $type(BBObject.references), ptr %address, !tbaa !1
  %after = add i32 %before, 1
  store i32 %after, ptr %address, !tbaa !1
  br label %done
done:
  ret void
}

define internal void @object.release(ptr %object) uwtable nounwind {
  %is_null = icmp eq ptr %object, null
  br i1 %is_null, label %done, label %count
count:
  %address = getelementptr i8, ptr %object, i64 $offset(BBObject.references)
  %before = load $type(BBObject.references), ptr %address, !tbaa !1
  %after = add i32 %before, -1
  store i32 %after, ptr %address, !tbaa !1
  %is_held = icmp ne i32 %after, 0
  br i1 %is_held, label %done, label %retire, !prof !10
retire:
  call void @bb_object_retire(ptr %object)
  br label %done
done:
  ret void
}

; Follows the link at `start`, and then those at offset `step`, to an object that is not deleted. A
; run of deleted ones that is met from outside is crossed at once.
define internal ptr @object.seek(ptr %start, i64 %step, i1 %outside) alwaysinline nounwind null_pointer_is_valid {
entry:
  br label %follow
follow:
  %link = phi ptr [%start, %entry], [%onward, %pass]
  %object = load ptr, ptr %link, !tbaa !5
  %is_end = icmp eq ptr %object, null
  br i1 %is_end, label %done, label %inspect
inspect:
  %address = getelementptr i8, ptr %object, i64 $offset(BBObject.fields)
  %fields = load ptr, ptr %address, !tbaa !4
  %is_live = icmp ne ptr %fields, null
  br i1 %is_live, label %done, label %pass, !prof !10
pass:
  %across_address = getelementptr i8, ptr %object, i64 $offset(BBObject.across)
  %across = load ptr, ptr %across_address, !tbaa !5
  %passed = select i1 %outside, ptr %across, ptr %object
  %onward = getelementptr i8, ptr %passed, i64 %step
  br label %follow
done:
  ret ptr %object
}

define internal ptr @object.first(ptr %type) alwaysinline nounwind null_pointer_is_valid {
  %list = getelementptr i8, ptr %type, i64 $offset(BBType.used)
  %link = getelementptr i8, ptr %list, i64 $offset(BBObjectList.first)
  %found = call ptr @object.seek(ptr %link, i64 $offset(BBObject.next), i1 true)
  ret ptr %found
}

define internal ptr @object.last(ptr %type) alwaysinline nounwind null_pointer_is_valid {
  %list = getelementptr i8, ptr %type, i64 $offset(BBType.used)
  %link = getelementptr i8, ptr %list, i64 $offset(BBObjectList.last)
  %found = call ptr @object.seek(ptr %link, i64 $offset(BBObject.previous), i1 true)
  ret ptr %found
}

define internal ptr @object.after(ptr %object) alwaysinline nounwind null_pointer_is_valid {
  %link = getelementptr i8, ptr %object, i64 $offset(BBObject.next)
  %fields = call ptr @object.fields(ptr %object)
  %is_live = icmp ne ptr %fields, null
  %found = call ptr @object.seek(ptr %link, i64 $offset(BBObject.next), i1 %is_live)
  ret ptr %found
}

define internal ptr @object.before(ptr %object) alwaysinline nounwind null_pointer_is_valid {
  %link = getelementptr i8, ptr %object, i64 $offset(BBObject.previous)
  %fields = call ptr @object.fields(ptr %object)
  %is_live = icmp ne ptr %fields, null
  %found = call ptr @object.seek(ptr %link, i64 $offset(BBObject.previous), i1 %is_live)
  ret ptr %found
}

; Banks

@bank.none = private constant $type(BBBank) zeroinitializer

; A bad handle gives a bank without room. There is no branch, so this can leave a loop.
define internal ptr @bank.find(i32 %handle) alwaysinline nounwind {
  %masked = and i32 %handle, $BB_HANDLE_INDEX_MASK
  %index = zext i32 %masked to i64
  %slot = getelementptr inbounds $type(BBSlot), ptr @bb_slots, i64 %index
  %key = getelementptr inbounds i8, ptr %slot, i64 $offset(BBSlot.handle)
  %found = load i64, ptr %key, !tbaa !6 ; the handle, and the kind that follows it
  %wide = zext i32 %handle to i64
  %kind = shl i64 $BB_KIND_BANK, 32
  %wanted = or i64 %wide, %kind
  %is_bank = icmp eq i64 %found, %wanted
  %address = getelementptr inbounds i8, ptr %slot, i64 $offset(BBSlot.object)
  %object = load ptr, ptr %address, !tbaa !6
  %bank = select i1 %is_bank, ptr %object, ptr @bank.none
  ret ptr %bank
}

define internal ptr @bank.address(ptr %bank, i32 %offset) alwaysinline nounwind {
  %field = getelementptr inbounds i8, ptr %bank, i64 $offset(BBBank.bytes)
  %bytes = load ptr, ptr %field, !tbaa !6
  %wide = zext i32 %offset to i64
  %address = getelementptr i8, ptr %bytes, i64 %wide
  ret ptr %address
}

define internal i1 @bank.holds(ptr %bank, i32 %offset, i64 %count) alwaysinline nounwind {
  %address = getelementptr inbounds i8, ptr %bank, i64 $offset(BBBank.size)
  %size = load $type(BBBank.size), ptr %address, !tbaa !6
  %wide_size = zext i32 %size to i64
  %last = sub nsw i64 %wide_size, %count
  %wide = zext i32 %offset to i64
  %holds = icmp sle i64 %wide, %last
  ret i1 %holds
}

; Debug builds

define internal void @object.check(ptr %pointer) uwtable nounwind {
  %is_null = icmp eq ptr %pointer, null
  br i1 %is_null, label %fail, label %done
fail:
  call void @bb_fail_at(i32 0, ptr @message.object)
  unreachable
done:
  ret void
}

define internal ptr @object.checked_fields(ptr %object) uwtable nounwind {
  %fields = call ptr @object.identity(ptr %object)
  call void @object.check(ptr %fields)
  ret ptr %fields
}

define internal void @index.check(ptr %name, i64 %index, i64 %length) uwtable nounwind {
  %is_inside = icmp ult i64 %index, %length
  br i1 %is_inside, label %done, label %fail
fail:
  call void @bb_fail_index(ptr %name, i64 %index, i64 %length)
  unreachable
done:
  ret void
}

; Commands. A release build calls @inline.Name in place of bb_Name wherever there is one.

define internal ptr @host.function(ptr %cache, ptr %module, ptr %name) uwtable nounwind {
  %known = load ptr, ptr %cache
  %is_known = icmp ne ptr %known, null
  br i1 %is_known, label %done, label %find, !prof !10
done:
  ret ptr %known
find:
  %found = call ptr @bb_host_function(ptr %module, ptr %name)
  store ptr %found, ptr %cache
  ret ptr %found
}

define internal i1 @userlib.is_supplied(ptr %cache, ptr %library, ptr %folder) uwtable nounwind {
  %known = load i32, ptr %cache
  %is_known = icmp sge i32 %known, 0
  br i1 %is_known, label %done, label %find, !prof !10
find:
  %found = call i32 @bb_userlib_is_supplied(ptr %library, ptr %folder)
  store i32 %found, ptr %cache
  br label %done
done:
  %answer = load i32, ptr %cache
  %is_supplied = icmp ne i32 %answer, 0
  ret i1 %is_supplied
}

define internal i32 @inline.Asc(ptr %string) alwaysinline nounwind {
  %length = call i32 @inline.Len(ptr %string)
  %is_empty = icmp eq i32 %length, 0
  %byte = call i32 @string.first_byte(ptr %string)
  %code = select i1 %is_empty, i32 -1, i32 %byte
  ret i32 %code
}

define internal i32 @pixel_cache.field(ptr %cache, i64 %offset) alwaysinline nounwind {
  %address = getelementptr i8, ptr %cache, i64 %offset
  %value = load i32, ptr %address, !tbaa !7
  ret i32 %value
}

define internal i1 @pixel_cache.hits(ptr %cache, i32 %x, i32 %y, i32 %buffer) alwaysinline nounwind {
  %cached = call i32 @pixel_cache.field(ptr %cache, i64 $offset(BBPixelCache.buffer))
  %width = call i32 @pixel_cache.field(ptr %cache, i64 $offset(BBPixelCache.width))
  %height = call i32 @pixel_cache.field(ptr %cache, i64 $offset(BBPixelCache.height))
  %is_cached = icmp eq i32 %buffer, %cached
  %has_x = icmp ult i32 %x, %width
  %has_y = icmp ult i32 %y, %height
  %has_row = and i1 %is_cached, %has_y
  %hits = and i1 %has_row, %has_x
  ret i1 %hits
}

define internal ptr @pixel_cache.pixel(ptr %cache, i32 %x, i32 %y) alwaysinline nounwind {
  %width = call i32 @pixel_cache.field(ptr %cache, i64 $offset(BBPixelCache.width))
  %row = mul i32 %y, %width
  %index = add i32 %row, %x
  %wide_index = zext i32 %index to i64
  %pixels_address = getelementptr i8, ptr %cache, i64 $offset(BBPixelCache.pixels)
  %pixels = load ptr, ptr %pixels_address, !tbaa !7
  %address = getelementptr i32, ptr %pixels, i64 %wide_index
  ret ptr %address
}

; Between a program's $AARRGGBB and a canvas's bytes, either way: swaps red and blue, and adds the
; alpha that the canvas fixes.
define internal i32 @pixel_cache.convert(ptr %cache, i32 %color) alwaysinline nounwind {
  %reversed = call i32 @llvm.bswap.i32(i32 %color)
  %swapped = call i32 @llvm.fshr.i32(i32 %reversed, i32 %reversed, i32 8)
  %alpha = call i32 @pixel_cache.field(ptr %cache, i64 $offset(BBPixelCache.fixed_alpha))
  %converted = or i32 %swapped, %alpha
  ret i32 %converted
}

define internal i32 @inline.ReadPixelFast(i32 %x, i32 %y, i32 %buffer) alwaysinline nounwind {
  %hits = call i1 @pixel_cache.hits(ptr @bb_read_cache, i32 %x, i32 %y, i32 %buffer)
  br i1 %hits, label %fast, label %slow, !prof !10
fast:
  %address = call ptr @pixel_cache.pixel(ptr @bb_read_cache, i32 %x, i32 %y)
  %pixel = load i32, ptr %address, !tbaa !8
  %argb = call i32 @pixel_cache.convert(ptr @bb_read_cache, i32 %pixel)
  ret i32 %argb
slow:
  %result = call i32 @bb_ReadPixelFast(i32 %x, i32 %y, i32 %buffer)
  ret i32 %result
}

define internal void @inline.WritePixelFast(i32 %x, i32 %y, i32 %argb, i32 %buffer) alwaysinline nounwind {
  %hits = call i1 @pixel_cache.hits(ptr @bb_write_cache, i32 %x, i32 %y, i32 %buffer)
  br i1 %hits, label %fast, label %slow, !prof !10
fast:
  %address = call ptr @pixel_cache.pixel(ptr @bb_write_cache, i32 %x, i32 %y)
  %pixel = call i32 @pixel_cache.convert(ptr @bb_write_cache, i32 %argb)
  store i32 %pixel, ptr %address, !tbaa !8
  ret void
slow:
  call void @bb_WritePixelFast(i32 %x, i32 %y, i32 %argb, i32 %buffer)
  ret void
}

define internal float @inline.Sqr(float %value) alwaysinline nounwind {
  %root = call float @llvm.sqrt.f32(float %value)
  ret float %root
}
