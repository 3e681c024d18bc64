! Failures and C's strings.
!
! No function returns a string of deferred length: gfortran keeps that length in a static variable
! of the caller's, which threads would share.
module libpack_base
  use, intrinsic :: iso_c_binding
  use libpack_c, only: i64
  implicit none

  interface
    pure type(c_ptr) function latest_message() bind(c, name='pkf_last_error')
      import
    end function

    pure integer(c_size_t) function strlen(text) bind(c, name='strlen')
      import
      type(c_ptr), value :: text
    end function

    ! Takes what a function of libpack.h returned, and sets `stat` or stops on a failure.
    subroutine conclude_count(result, stat) bind(c, name='pkf_conclude')
      import
      integer(i64), value :: result
      integer(c_int), intent(out), optional :: stat
    end subroutine

    subroutine refuse(message, stat) bind(c, name='pkf_refuse')
      import
      character(kind=c_char), intent(in) :: message(*)
      integer(c_int), intent(out), optional :: stat
    end subroutine
  end interface

contains

  subroutine conclude(status, stat)
    integer(c_int), intent(in) :: status
    integer(c_int), intent(out), optional :: stat
    call conclude_count(int(status, i64), stat)
  end subroutine

  ! The same for a function that returns a count, which it passes on.
  integer(i64) function concluded(result, stat)
    integer(i64), intent(in) :: result
    integer(c_int), intent(out), optional :: stat
    call conclude_count(result, stat)
    concluded = result
  end function

  ! Whether some arrays have one size. If not, the call fails.
  logical function sizes_agree(procedure, names, sizes, stat)
    character(*), intent(in) :: procedure, names
    integer(i64), intent(in) :: sizes(:)
    integer(c_int), intent(out), optional :: stat
    character(100) :: found
    sizes_agree = all(sizes == sizes(1))
    if (sizes_agree) return
    write (found, '(*(i0, :, ", "))') sizes
    call refuse(procedure//': '//names//' must have one size, but have '//trim(found)//c_null_char, &
                stat)
  end function

  subroutine stop_with_message() bind(c, name='pkf_stop')
    character(:), allocatable :: message
    message = pk_last_error()
    error stop message
  end subroutine

  pure integer function length_of(text)
    type(c_ptr), intent(in) :: text
    length_of = 0
    if (c_associated(text)) length_of = int(strlen(text))
  end function

  ! One of C's strings, such as the name in a pk_contents. NULL gives ''.
  function pk_string(text) result(string)
    type(c_ptr), intent(in) :: text
    character(length_of(text)) :: string
    character(kind=c_char), pointer :: letters(:)
    if (len(string) == 0) return
    call c_f_pointer(text, letters, [len(string)])
    string = transfer(letters, string)
  end function

  ! Describes the calling thread's latest failure in this module.
  function pk_last_error() result(message)
    character(length_of(latest_message())) :: message
    message = pk_string(latest_message())
  end function
end module
