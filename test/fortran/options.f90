! Sections with options, and every way in which a call on one is refused.
program options
  use, intrinsic :: iso_fortran_env, only: int32, int64, int8, real32, real64
  use checks
  use libpack
  implicit none

  type :: pair
    integer :: a, b
  end type

  type(pk_options), parameter :: big_endian = pk_options(flags=PK_BIG_ENDIAN)
  integer :: stat

  call test_reductions()
  call test_threads()
  call test_big_endian()
  call test_refusals()

contains

  subroutine test_reductions()
    integer :: u(5, 4), wanted(5, 4), row(4), i
    complex(real32) :: z(4), factors(2)
    logical :: flags(4), given(2)

    u = reshape([(modulo(7*i, 11), i=1, 20)], shape(u))
    row = [9, 1, 5, 3]
    wanted = u
    wanted(2, :) = wanted(2, :) + row
    call pk_unpack(row, u(2, :), pk_options(op=PK_SUM))
    wanted(5, :) = max(wanted(5, :), wanted(1, :))
    call pk_copy(u(1, :), u(5, :), pk_options(op=PK_MAX))
    wanted(2:, :) = wanted(2:, :) + wanted(:4, :)
    call pk_copy(u(:4, :), u(2:, :), pk_options(op=PK_SUM))
    call check(all(u == wanted), 'reductions into a section')
    call pk_pack(u(:4, 3), row, pk_options(op=PK_MIN))
    call check(all(row == min([9, 1, 5, 3], u(:4, 3))), 'a reduction into a packed buffer')

    z = (1, 2)
    factors = (0, 1)
    call pk_unpack(factors, z(::2), pk_options(op=PK_PROD))
    call check(all(nint(z%re) == [-2, 1, -2, 1] .and. nint(z%im) == [1, 2, 1, 2]), 'products')

    flags = [.true., .true., .false., .false.]
    given = .true.
    call pk_unpack(given, flags(::2), pk_options(op=PK_LXOR))
    call check(all(flags .eqv. [.false., .true., .true., .false.]), 'logicals')
  end subroutine

  subroutine test_threads()
    integer, allocatable :: u(:, :), v(:, :), packed(:)
    integer :: i
    allocate (u(600, 500), v(600, 500), packed(300*500))
    u = reshape([(i, i=1, size(u))], shape(u))
    v = 1
    call pk_pack(u(2::2, :), packed, pk_options(threads=2))
    call pk_unpack(packed, v(::2, :), pk_options(threads=2, op=PK_SUM))
    call pk_copy(u(::2, :), v(2::2, :), pk_options(threads=2))
    call check(all(v(::2, :) == u(2::2, :) + 1 .and. v(2::2, :) == u(::2, :)), 'threads')
  end subroutine

  subroutine test_big_endian()
    integer(int32) :: u(3), swapped(2)
    integer(int8) :: bytes(8)
    complex(real32) :: z
    u = [int(z'01020304'), 0, 5]
    call pk_pack(u(::2), bytes, big_endian)
    call check(all(bytes == [1, 2, 3, 4, 0, 0, 0, 5]), 'big-endian integers')
    call pk_pack(u(::2), swapped, big_endian)
    call check(all(transfer(swapped, bytes) == bytes), 'a big-endian buffer of integers')
    call pk_unpack(swapped, u(2:), pk_options(flags=PK_BIG_ENDIAN, op=PK_SUM))
    call check(all(u == [u(1), u(1), 10]), 'a sum from a big-endian buffer')
    z = (2, 0.5)
    call pk_pack(z, bytes, big_endian)
    call check(all(bytes == [64, 0, 0, 0, 63, 0, 0, 0]), 'a big-endian complex number')
  end subroutine

  subroutine test_refusals()
    real(real64) :: u(4, 3), packed(12)
    real(real32) :: narrow(12)
    real(real64), pointer :: nowhere(:)
    type(pair) :: pairs(2), more(2)
    logical :: flags(2)
    integer(int64) :: bytes
    u = 1
    packed = 2
    narrow = 2
    pairs = pair(1, 2)
    flags = .true.

    ! These two are then in the cache, which must not spare them a check.
    call pk_pack(u(:2, :), packed)
    call pk_pack(u(1, :), packed)
    packed = 2

    call pk_pack(u(:2, :), packed(:5), bytes=bytes, stat=stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'pk_pack: packed has 40 bytes, but from has 48')
    call check(bytes == 0, 'the bytes of a failed call')
    call pk_unpack(packed(:11), u, stat=stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'pk_unpack: packed has 88 bytes, but to has 96')
    call pk_pack(u(1, :), packed(::2), stat=stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'packed is not contiguous')
    call pk_pack(u(1, :), narrow, stat=stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'packed must have the type and kind of from')
    call pk_copy(narrow(:3), u(1, :), stat=stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'pk_copy: from and to differ in type')
    call pk_copy(packed, u, stat=stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'from has rank 1, but to has rank 2')
    call pk_copy(u(:2, :3), u(:3, :2), stat=stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'dimension 1 has 2 elements in from, but 3 in to')
    call pass_assumed_size(u)

    call pk_pack(pairs, more, big_endian, stat=stat)
    call check_failure(stat, PK_ERR_OPERATION, 'knows these elements only as bytes')
    call pk_copy(pairs, more, pk_options(op=PK_BOR), stat=stat)
    call check_failure(stat, PK_ERR_OPERATION, 'knows these elements only as bytes')
    call pk_copy(flags(1), flags(2), pk_options(op=PK_SUM), stat=stat)
    call check_failure(stat, PK_ERR_OPERATION, 'logicals have only')
    call pk_unpack(packed, u(1, :), pk_options(op=PK_BAND), stat=stat)
    call check_failure(stat, PK_ERR_OPERATION, 'PK_BAND')
    call check(all(nint(u) == 1) .and. all(nint(packed) == 2), 'a failed call moved data')

    allocate (nowhere(3))
    deallocate (nowhere)
    call pk_unpack(packed, nowhere, stat=stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'to is not allocated or associated')
    call pk_pack(u, packed, stat=stat)
    call check(stat == PK_OK, 'stat after a success')
  end subroutine

  subroutine pass_assumed_size(a)
    real(real64), intent(in) :: a(4, *)
    real(real64) :: packed(12)
    type(pk_type) :: type
    call pk_pack(a, packed, stat=stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'pk_pack: from is an assumed-size array')
    call pk_type_section(a, type, stat=stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'section is an assumed-size array')
    call pk_pack(a(2, 1:3), packed)
    call check(all(nint(packed(:3)) == 1), 'a section of an assumed-size array')
  end subroutine
end program
