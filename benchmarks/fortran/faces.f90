! Usage: faces [--check]
! Packs and unpacks each face of a cube of doubles with ghost cells, by array assignment and by
! libpack. With --check it only compares their results.
module methods
  use, intrinsic :: iso_fortran_env, only: real64
  use libpack
  implicit none

  abstract interface
    subroutine method(u, low, high, packed)
      import
      real(real64), intent(inout), contiguous :: u(:, :, :)
      integer, intent(in) :: low(3), high(3)
      real(real64), intent(inout) :: packed(low(1):high(1), low(2):high(2), low(3):high(3))
    end subroutine
  end interface

contains

  subroutine pack_by_assignment(u, low, high, packed)
    real(real64), intent(inout), contiguous :: u(:, :, :)
    integer, intent(in) :: low(3), high(3)
    real(real64), intent(inout) :: packed(low(1):high(1), low(2):high(2), low(3):high(3))
    packed = u(low(1):high(1), low(2):high(2), low(3):high(3))
  end subroutine

  subroutine pack_by_libpack(u, low, high, packed)
    real(real64), intent(inout), contiguous :: u(:, :, :)
    integer, intent(in) :: low(3), high(3)
    real(real64), intent(inout) :: packed(low(1):high(1), low(2):high(2), low(3):high(3))
    call pk_pack(u(low(1):high(1), low(2):high(2), low(3):high(3)), packed)
  end subroutine

  subroutine unpack_by_assignment(u, low, high, packed)
    real(real64), intent(inout), contiguous :: u(:, :, :)
    integer, intent(in) :: low(3), high(3)
    real(real64), intent(inout) :: packed(low(1):high(1), low(2):high(2), low(3):high(3))
    u(low(1):high(1), low(2):high(2), low(3):high(3)) = packed
  end subroutine

  subroutine unpack_by_libpack(u, low, high, packed)
    real(real64), intent(inout), contiguous :: u(:, :, :)
    integer, intent(in) :: low(3), high(3)
    real(real64), intent(inout) :: packed(low(1):high(1), low(2):high(2), low(3):high(3))
    call pk_unpack(packed, u(low(1):high(1), low(2):high(2), low(3):high(3)))
  end subroutine

  ! An x face's rows are short. With bounds that it cannot see, gfortran calls memcpy for each, so
  ! these two show it the depth.

  subroutine pack_x_face(u, low, high, packed)
    real(real64), intent(inout), contiguous :: u(:, :, :)
    integer, intent(in) :: low(3), high(3)
    real(real64), intent(inout) :: packed(low(1):high(1), low(2):high(2), low(3):high(3))
    if (high(1) == 2) then
      packed(2, :, :) = u(2, low(2):high(2), low(3):high(3))
    else
      packed(3:4, :, :) = u(3:4, low(2):high(2), low(3):high(3))
    end if
  end subroutine

  subroutine unpack_x_face(u, low, high, packed)
    real(real64), intent(inout), contiguous :: u(:, :, :)
    integer, intent(in) :: low(3), high(3)
    real(real64), intent(inout) :: packed(low(1):high(1), low(2):high(2), low(3):high(3))
    if (high(1) == 2) then
      u(2, low(2):high(2), low(3):high(3)) = packed(2, :, :)
    else
      u(3:4, low(2):high(2), low(3):high(3)) = packed(3:4, :, :)
    end if
  end subroutine
end module

program faces
  use, intrinsic :: iso_fortran_env, only: int64
  use methods
  implicit none
  integer, parameter :: sides(*) = [4, 8, 16, 32, 64, 128, 256], rounds = 15
  real(real64), allocatable :: u(:, :, :), packed(:)
  integer :: low(3), high(3), side, depth, axis, n
  logical :: only_checks

  only_checks = command_argument_count() > 0
  if (.not. only_checks) then
    print '(2a)', 'Nanoseconds for one face, the best of 15 rounds. Kernels: ', pk_isa()
    print '(a)', '                                   pack                       unpack'
    print '(a)', ' side depth face    bytes    assign  libpack  ratio     assign  libpack  ratio'
  end if
  do side = 1, merge(4, size(sides), only_checks)
    do depth = 1, 2
      n = sides(side)
      allocate (u(n + 2*depth, n + 2*depth, n + 2*depth), packed(depth*n*n))
      do axis = 1, 3
        low = depth + 1
        high = depth + n
        high(axis) = 2*depth
        if (axis > 1) then
          call measure(pack_by_assignment, unpack_by_assignment)
        else
          call measure(pack_x_face, unpack_x_face)
        end if
      end do
      deallocate (u, packed)
    end do
  end do

contains

  subroutine measure(packs, unpacks)
    procedure(method) :: packs, unpacks
    real(real64) :: packing(2), unpacking(2)
    call compare(packs, unpacks)
    if (only_checks) return
    packing = race(packs, pack_by_libpack)
    unpacking = race(unpacks, unpack_by_libpack)
    print '(i5, i6, a5, i9, 2(f10.0, f9.0, f7.2, 1x))', n, depth, 'xyz'(axis:axis), &
      8*size(packed), packing, packing(1)/packing(2), unpacking, unpacking(1)/unpacking(2)
  end subroutine

  subroutine compare(packs, unpacks)
    procedure(method) :: packs, unpacks
    real(real64), allocatable :: wanted(:), v(:, :, :)
    allocate (wanted, mold=packed)
    call random_number(u)
    call packs(u, low, high, wanted)
    call pack_by_libpack(u, low, high, packed)
    if (any(abs(packed - wanted) > 0)) error stop 'libpack packs other values'
    allocate (v, source=u)
    call random_number(packed)
    call unpacks(v, low, high, packed)
    call unpack_by_libpack(u, low, high, packed)
    if (any(abs(u - v) > 0)) error stop 'libpack unpacks other values'
  end subroutine

  ! They take turns, so that a disturbance hits both alike.
  function race(first, second) result(best)
    procedure(method) :: first, second
    real(real64) :: best(2)
    integer :: round
    best = huge(best)
    do round = 1, rounds
      best(1) = min(best(1), nanoseconds(first))
      best(2) = min(best(2), nanoseconds(second))
    end do
  end function

  real(real64) function nanoseconds(timed)
    procedure(method) :: timed
    integer(int64) :: start, finish, rate
    integer :: calls, i
    calls = max(4, 1000000/(size(packed) + 100))
    call system_clock(start, rate)
    do i = 1, calls
      call timed(u, low, high, packed)
    end do
    call system_clock(finish)
    nanoseconds = 1e9_real64*real(finish - start, real64)/real(rate, real64)/calls
  end function
end program
