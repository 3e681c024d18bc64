! The compiler makes no copy of these sections. gfortran compiles this with -Werror=array-temporaries,
! and each type has the strides of the original.
program in_place
  use, intrinsic :: iso_fortran_env, only: int64
  use checks
  use libpack
  implicit none

  type :: particle
    integer(int64) :: id, cell(2)
    character(8) :: name
  end type

  type :: patch
    integer(int64), allocatable :: u(:, :)
  end type

  type(particle), allocatable :: p(:)
  type(particle) :: three(3)
  type(patch) :: one
  integer(int64), target :: u(4, 3, 2)
  integer(int64), pointer :: view(:)
  integer(int64) :: got(3), plane(2, 3, 2)
  character(2) :: words(6), letters(3)
  complex :: z(3)
  real :: parts(3)
  type(pk_type) :: type
  integer :: i

  allocate (p(6))
  do i = 1, 6
    p(i)%id = i
    p(i)%cell(1) = 10*i
    p(i)%cell(2) = 100*i
    p(i)%name = repeat(achar(iachar('a') + i - 1), 8)
    words(i) = p(i)%name(:2)
  end do
  do i = 1, 4
    u(i, :, :) = i
    u(i, 2, :) = 10*i
  end do

  call pk_type_section(u(2:3, :, :), type)
  call pk_pack(u(2:3, :, :), plane)
  call expect('[2,3,2],[96,32,8],int64', all(plane == u(2:3, :, :)))

  call pk_type_section(u(:, :, 2), type, first=u(1, 1, 2))
  call pk_unpack(plane, u(:, :, 2), 1, type)
  call expect('[3,4],[32,8],int64', u(1, 1, 2) == 2 .and. u(3, 2, 2) == 2)
  u(:, :, 2) = u(:, :, 1)

  view => u(3, :, 2)
  call pk_type_section(view(3:1:-1), type)
  call pk_pack(view(3:1:-1), got)
  call expect('[3],[-32],int64', got(1) == 3 .and. got(2) == 30)

  allocate (one%u, source=u(:, :, 1))
  call pk_type_section(one%u(4, :), type)
  call pk_unpack(got, one%u(4, :))
  call expect('[3],[32],int64', all(got == one%u(4, :)))

  call pk_type_section(p(::2), type)
  call pk_copy(p(::2), three)
  call expect('[3,32],[64,1],byte', three(3)%name == 'eeeeeeee')

  call through_dummies(u(2, :, :), words)

  ! A component is moved in place by its type, from its first element.
  call pk_type_section(p(6:1:-2), type, first=p(6)%cell(2))
  call pk_pack(p(6)%cell(2), 1, type, got)
  call expect('[3],[-64],int64', all(got == p(6:1:-2)%cell(2)))

  call pk_type_section(p, type, first=p(1)%cell(1))
  call pk_unpack(u, p(1)%cell(1), 1, type)
  call expect('[6],[32],int64', p(2)%cell(1) == 2 .and. p(6)%cell(1) == 20 .and. p(6)%id == 6)


  do i = 1, 3
    z(i) = cmplx(i, -i)
  end do
  call pk_type_section(z, type, first=z(1)%im)
  call pk_pack(z(1)%im, 1, type, parts)
  call expect('[3],[8],float', nint(parts(1)) == -1 .and. nint(parts(3)) == -3)
  deallocate (p, one%u)

contains

  subroutine expect(arguments, has_the_values)
    character(*), intent(in) :: arguments
    logical, intent(in) :: has_the_values
    call check(text_of(type) == 'ndarray('//arguments//')', text_of(type)//' for '//arguments)
    call check(has_the_values, 'the values of '//arguments)
    call pk_type_unref(type)
  end subroutine

  subroutine through_dummies(numbers, strings)
    integer(int64), intent(in) :: numbers(0:, 0:)
    character(*), intent(in) :: strings(:)
    call pk_type_section(numbers(:, 1), type)
    call pk_pack(numbers(:, 1), got)
    call expect('[3],[32],int64', all(got == numbers(:, 1)))
    call pk_type_section(strings(2::2), type)
    call pk_pack(strings(2::2), letters)
    call expect('[3,2],[4,1],char', letters(1) == 'bb' .and. letters(3) == 'ff')
  end subroutine
end program
