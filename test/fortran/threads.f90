! Threads pack at once, each with its own cache of types and its own last error. A cache is bounded,
! and goes with its thread.
module workers
  use, intrinsic :: iso_c_binding
  use checks
  use libpack
  implicit none

  type, bind(c) :: heap
    integer(c_size_t) :: before(7), in_use, after(2)
  end type

  interface
    integer(c_int) function pthread_create(thread, attributes, start, argument) bind(c)
      import
      integer(c_intptr_t), intent(out) :: thread
      type(c_ptr), value :: attributes, argument
      type(c_funptr), value :: start
    end function

    integer(c_int) function pthread_join(thread, result) bind(c)
      import
      integer(c_intptr_t), value :: thread
      type(c_ptr), value :: result
    end function

    type(heap) function mallinfo2() bind(c)
      import
    end function
  end interface

contains

  integer(c_size_t) function heap_in_use()
    type(heap) :: now
    now = mallinfo2()
    heap_in_use = now%in_use
  end function

  ! Each section has another shape, and is packed twice so that it is also found again.
  recursive subroutine pack_sections(first, last)
    integer, intent(in) :: first, last
    integer :: u(4000), packed(100), i, n, step
    u = [(i + first, i=1, size(u))]
    do i = 2*first, 2*last + 1
      n = 2 + modulo(i/2, 97)
      step = 2 + modulo(i/2, 37)
      call pk_pack(u(:n*step:step), packed)
      call check(all(packed(:n) == u(:n*step:step)), 'a section in a thread')
    end do
  end subroutine

  recursive type(c_ptr) function work(argument) bind(c)
    type(c_ptr), value :: argument
    integer, pointer :: number
    type(pk_type) :: type
    integer :: stat
    call c_f_pointer(argument, number)
    call pk_type_contiguous(-number, PK_INT, type, stat)
    call pack_sections(number, number + 600)
    call check_failure(stat, PK_ERR_ARGUMENT, 'count is -'//achar(iachar('0') + number))
    work = c_null_ptr
  end function

  subroutine run_threads()
    integer, target :: numbers(4)
    integer(c_intptr_t) :: threads(4)
    integer :: i
    do i = 1, 4
      numbers(i) = i
      call check(pthread_create(threads(i), c_null_ptr, c_funloc(work), c_loc(numbers(i))) == 0, &
                 'no thread')
    end do
    do i = 1, 4
      call check(pthread_join(threads(i), c_null_ptr) == 0, 'no join')
    end do
  end subroutine
end module

program threads
  use workers
  implicit none
  integer(c_size_t) :: before
  integer :: round

  ! A full cache takes over 100 KB, and a type for each of these sections would take over 1 MB.
  call pack_sections(1, 600)
  before = heap_in_use()
  call pack_sections(601, 3500)
  call check(heap_in_use() < before + 50000, 'the cache grows')

  call run_threads()
  before = heap_in_use()
  do round = 1, 5
    call run_threads()
  end do
  call check(heap_in_use() < before + 50000, 'threads leave memory behind')
end program
