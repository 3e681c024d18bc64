! The ways to name a part of each element. If they went straight to C, gfortran would get many of
! them wrong.
program components
  use, intrinsic :: iso_fortran_env, only: int64
  use checks
  use libpack
  implicit none

  type :: particle
    integer :: id, cell(2)
    character(4) :: name
  end type

  type, extends(particle) :: ion
    integer :: charge
  end type

  type :: patch
    type(particle), allocatable :: p(:)
    integer, allocatable :: u(:, :)
  end type

  type(particle), allocatable, target :: p(:)
  type(particle) :: one
  type(ion), target :: ions(4)
  type(patch) :: patches(2)
  integer, pointer :: view(:)
  integer :: got(4), stat, i
  character(2) :: letters(4)

  allocate (p(4))
  do i = 1, 4
    p(i) = particle(i, [10*i, 100*i], achar(iachar('a') + i)//'xy'//achar(iachar('a') + i))
    ions(i) = ion(particle=p(i), charge=-i)
  end do

  call pk_pack(p%cell(2), got)
  call check(all(got == [100, 200, 300, 400]), 'a component of a whole allocatable')
  call pk_unpack([5, 6, 7, 8], p%cell(1))
  call check(all(p%cell(1) == [5, 6, 7, 8] .and. p%id == [1, 2, 3, 4]), 'unpacking into one')
  call pk_copy(p(4:1:-1)%id, p(:)%cell(2), pk_options(op=PK_SUM))
  call check(all(p%cell(2) == [104, 203, 302, 401]), 'a sum of two components')
  call pk_pack(p%name(3:4), letters)
  call check(all(letters == ['yb', 'yc', 'yd', 'ye']), 'substrings')

  view => p%cell(1)
  call pk_pack(view(3:), got)
  call check(all(got(:2) == [7, 8]), 'a part of a pointer to a component')
  associate (cells => p%cell(2))
    call pk_pack(cells(2:), got)
  end associate
  call check(all(got(:3) == [203, 302, 401]), 'a part of an associate name')

  patches(2)%p = p
  patches(2)%u = reshape([(i, i=1, 8)], [2, 4])
  call pk_pack(patches(2)%p%cell(1), got)
  call check(all(got == [5, 6, 7, 8]), 'a component of a component')
  call pk_unpack(got, patches(2)%u(2, :))
  call check(all([patches(2)%u] == [1, 5, 3, 6, 5, 7, 7, 8]), 'a section of a component')

  call through_a_class(ions)
  call pk_pack(2*p%id + 1, got)
  call check(all(got == [3, 5, 7, 9]), 'an expression')
  call pk_copy(p(3), one)
  call pk_copy(p(2)%cell(2), one%id)
  call check(one%id == 203 .and. one%name == 'dxyd', 'scalars')

  call test_scalar_strings()
  call test_unlimited_polymorphism()
  call test_types()
  deallocate (p, patches(2)%p, patches(2)%u)

contains

  subroutine through_a_class(a)
    class(particle), intent(in) :: a(:)
    call pk_pack(a%cell(1), got)
    call check(all(got == [10, 20, 30, 40]), 'a component of a polymorphic array')
  end subroutine

  ! The type of a copy would name other elements.
  subroutine test_types()
    type(pk_type) :: type
    call pk_type_section(p%cell(2), type, stat=stat)
    call require_strides_or_refused(type, 'section is contiguous')
    call pk_type_section(p%cell(2), type, p(1)%cell(2), stat)
    call require_strides_or_refused(type, 'first is not in the first element')
    call pk_type_section(p, type, p(2)%id, stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'first is not in the first element')
    call pk_type_section(p, type, p(1)%cell, stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'first has rank 1')
    call pk_unpack(got, p(2:2)%id, 1, PK_INT, stat=stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'to is not contiguous')
  end subroutine

  subroutine require_strides_or_refused(type, words)
    type(pk_type), intent(inout) :: type
    character(*), intent(in) :: words
    if (stat == PK_OK) then
      call check(text_of(type) == 'ndarray([4],[16],int32)', 'the type of a component')
    else
      call check_failure(stat, PK_ERR_ARGUMENT, words)
    end if
    call pk_type_unref(type)
  end subroutine

  ! A call must be right, or else refused.
  subroutine test_scalar_strings()
    character(6) :: text
    character :: stream(6)
    stream = '.'
    call pk_pack('abc', stream, stat=stat)
    call require_right_or_refused(all(stream == ['a', 'b', 'c', '.', '.', '.']), 'a scalar string or byte')
    text = 'uvwxyz'
    stream = '.'
    call pk_unpack(stream, text(2:3), stat=stat)
    call require_right_or_refused(text == 'u..xyz', 'a scalar string or byte')
    call pk_pack(text(4:5), 2, PK_CHAR, stream)
    call check(all(stream(:3) == ['x', 'y', '.']), 'a scalar string with a type')
  end subroutine

  subroutine test_unlimited_polymorphism()
    class(*), allocatable :: things(:)
    character :: stream(64)
    integer(int64) :: bytes
    allocate (things, source=[1, 2, 3, 4])
    stream = achar(0)
    call pk_pack(things(::2), stream, bytes=bytes, stat=stat)
    call require_right_or_refused(bytes == 8 .and. all(transfer(stream, [1], 2) == [1, 3]), 'class(*)')
    call pk_unpack(stream, things(4), bytes=bytes, stat=stat)
    call require_right_or_refused(bytes == 4, 'class(*)')
    select type (things)
    type is (integer)
      call pk_pack(things(:3), got)
    end select
    call check(all(got(:3) == [1, 2, 3]), 'class(*) in select type')
  end subroutine

  subroutine require_right_or_refused(is_right, what)
    logical, intent(in) :: is_right
    character(*), intent(in) :: what
    if (stat == PK_OK) then
      call check(is_right, what)
    else
      call check_failure(stat, PK_ERR_ARGUMENT, 'is '//what)
    end if
  end subroutine
end program
