;; Eight rows of a matrix times a vector, two products at a time, with JavaScript's rounding.
(module
  (memory (export "memory") 1)

  ;; From the byte $band, each column has its eight entries, of 32 bits. The vector is at the byte
  ;; $vector, and the eight sums are left at $sums. Both have 64-bit numbers.
  (func (export "band") (param $band i32) (param $vector i32) (param $columns i32) (param $sums i32)
    (local $factor v128) (local $a v128) (local $b v128) (local $c v128) (local $d v128)

    (loop $column
      (local.set $factor (v128.load64_splat (local.get $vector)))
      (local.set $a (f64x2.add (local.get $a) (f64x2.mul (local.get $factor)
        (f64x2.promote_low_f32x4 (v128.load64_zero offset=0 (local.get $band))))))
      (local.set $b (f64x2.add (local.get $b) (f64x2.mul (local.get $factor)
        (f64x2.promote_low_f32x4 (v128.load64_zero offset=8 (local.get $band))))))
      (local.set $c (f64x2.add (local.get $c) (f64x2.mul (local.get $factor)
        (f64x2.promote_low_f32x4 (v128.load64_zero offset=16 (local.get $band))))))
      (local.set $d (f64x2.add (local.get $d) (f64x2.mul (local.get $factor)
        (f64x2.promote_low_f32x4 (v128.load64_zero offset=24 (local.get $band))))))

      (local.set $band (i32.add (local.get $band) (i32.const 32)))
      (local.set $vector (i32.add (local.get $vector) (i32.const 8)))
      (local.set $columns (i32.sub (local.get $columns) (i32.const 1)))
      (br_if $column (local.get $columns)))

    (v128.store offset=0 (local.get $sums) (local.get $a))
    (v128.store offset=16 (local.get $sums) (local.get $b))
    (v128.store offset=32 (local.get $sums) (local.get $c))
    (v128.store offset=48 (local.get $sums) (local.get $d))))
