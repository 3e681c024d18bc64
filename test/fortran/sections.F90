! Random sections of each kind of element, against array assignment.
program sections
  use, intrinsic :: iso_fortran_env, only: int16, int32, int64, int8, real32, real64
  use checks
  use libpack
  implicit none

  type :: record ! without padding, which assignment need not copy
    integer(int32) :: key, values(3)
    character(4) :: tag
  end type

  integer, parameter :: sizes(3) = [13, 7, 5], trials = 1000
  integer, parameter :: wide = max(selected_real_kind(18), real64)
  integer, parameter :: ucs4 = max(selected_char_kind('ISO_10646'), kind('a'))

#define ELEMENT integer(int8)
#define VALUE(n) int(modulo(n, 127), int8)
#include "sections.inc"
#define ELEMENT integer(int16)
#define VALUE(n) int(n / 2, int16)
#include "sections.inc"
#define ELEMENT integer(int64)
#define VALUE(n) n * 1000000000007_int64
#include "sections.inc"
#define ELEMENT real(real32)
#define VALUE(n) real(n, real32) / 7
#include "sections.inc"
#define ELEMENT real(real64)
#define VALUE(n) real(n, real64) / 7
#include "sections.inc"
#define ELEMENT complex(real64)
#define VALUE(n) cmplx(n, -n, real64) / 7
#include "sections.inc"
#define ELEMENT logical
#define VALUE(n) btest(n, 3)
#include "sections.inc"
#define ELEMENT character(3)
#define VALUE(n) achar(modulo(n, 127))//achar(modulo(n, 113))//achar(modulo(n, 109))
#include "sections.inc"
#define ELEMENT character(2, ucs4)
#define VALUE(n) char(n, ucs4)//char(n + 1, ucs4)
#include "sections.inc"
#define ELEMENT type(record)
#define VALUE(n) record(n, [-n, 2 * n, 3 * n], repeat(achar(modulo(n, 127)), 4))
#include "sections.inc"

  call test_other_ranks()

contains

  ! Triplets that select `extents` elements, forwards or backwards.
  subroutine choose(extents, first, last, step)
    integer, intent(in) :: extents(3)
    integer, intent(out) :: first(3), last(3), step(3)
    integer :: d, reach
    do d = 1, 3
      step(d) = between(1, min(3, (sizes(d) - 1)/max(1, extents(d) - 1)))
      reach = max(0, extents(d) - 1)*step(d)
      first(d) = between(1, sizes(d) - reach)
      if (between(1, 4) == 1) then
        first(d) = first(d) + reach
        step(d) = -step(d)
      end if
      last(d) = first(d) + (extents(d) - 1)*step(d)
    end do
  end subroutine

  ! Often whole, so that some sections are contiguous; now and then empty.
  function any_extents() result(extents)
    integer :: extents(3), d
    do d = 1, 3
      extents(d) = min(sizes(d), between(1, sizes(d) + 3))
      if (between(1, 40) == 1) extents(d) = 0
    end do
  end function

  subroutine test_other_ranks()
    integer :: deep(3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2), scalar, i
    integer, allocatable :: packed(:), empty(:, :)
    real(wide) :: long(5), three(3)
    character(0) :: nothing(3)
    integer(int64) :: bytes

    deep = reshape([(i, i=1, size(deep))], shape(deep))
    allocate (packed(size(deep)/3*2))
    call pk_pack(deep(::2, :, :, :, :, :, :, 2:1:-1, :, :, :, :, :, :, :), packed)
    call check(all(packed == [deep(::2, :, :, :, :, :, :, 2:1:-1, :, :, :, :, :, :, :)]), 'rank 15')

    call pk_pack(42, packed)
    call pk_unpack(packed, scalar)
    call check(scalar == 42, 'a scalar')
    call pk_copy(7, scalar)
    call check(scalar == 7, 'a copy of a scalar')

    long = [1, 2, 3, 4, 5]/3.0_wide
    call pk_pack(long(5:1:-2), three)
    call check(all(abs(three - long(5:1:-2)) <= 0), 'extended precision')

    allocate (empty(5:1, 2))
    call pk_pack(empty, packed, bytes=bytes)
    call check(bytes == 0, 'bounds that cross')
    call pk_pack(nothing(::2), packed(:0), bytes=bytes, stat=i)
    call check_failure(i, PK_ERR_ARGUMENT, 'packed must have the type')
    call pk_pack(nothing(::2), nothing, bytes=bytes)
    call check(bytes == 0, 'strings of length 0')
  end subroutine
end program
