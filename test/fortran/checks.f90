! What the Fortran tests share.
module checks
  use, intrinsic :: iso_fortran_env, only: error_unit, int64, int8
  use libpack
  implicit none
  private
  public :: check, check_failure, between, noise, text_of

  integer(int64) :: state = 88172645463325252_int64

contains

  subroutine check(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (holds) return
    write (error_unit, '(4a)') 'wrong: ', what, '; the last error was: ', pk_last_error()
    error stop 1
  end subroutine

  ! The latest call must have failed with this status, and its message must hold these words.
  subroutine check_failure(stat, wanted, words)
    integer, intent(in) :: stat, wanted
    character(*), intent(in) :: words
    call check(stat == wanted, 'the status for: '//words)
    call check(index(pk_last_error(), words) > 0, 'the message for: '//words)
  end subroutine

  ! Both ends are included. It is xorshift, which is the same under every compiler.
  integer function between(low, high)
    integer, intent(in) :: low, high
    state = ieor(state, shiftl(state, 13))
    state = ieor(state, shiftr(state, 7))
    state = ieor(state, shiftl(state, 17))
    between = low + int(modulo(shiftr(state, 1), int(high - low + 1, int64)))
  end function

  function noise(bytes)
    integer, intent(in) :: bytes
    integer(int8) :: noise(bytes)
    integer :: i
    do i = 1, bytes
      noise(i) = int(between(-128, 127), int8)
    end do
  end function

  function text_of(type) result(text)
    type(pk_type), intent(in) :: type
    character(:), allocatable :: text
    call pk_type_describe(type, text)
  end function
end module
