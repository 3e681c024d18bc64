! The procedures that take no count.
module libpack_plain
  use, intrinsic :: iso_c_binding
  use libpack_header
  use libpack_c
  use libpack_base
  implicit none
  private
  public :: pk_version, pk_isa, pk_gpu, operator(==), operator(/=)
  public :: pk_type_ref, pk_type_unref, pk_type_size, pk_type_extent, pk_type_true_extent
  public :: pk_type_prepare, pk_type_contents
  public :: pk_type_serialize, pk_type_deserialize, pk_type_parse, pk_type_describe
  public :: pk_start, pk_enqueue, pk_test, pk_wait, pk_cooperate, pk_team_left

  interface
    integer(c_int) function pk_version() bind(c, name='pk_version')
      import
    end function

    integer(c_int) function pk_gpu() bind(c, name='pk_gpu')
      import
    end function
  end interface

  interface operator(==)
    module procedure is_same_handle
  end interface
  interface operator(/=)
    module procedure is_other_handle
  end interface

contains

  ! '' if PACK_ISA names no tier.
  function pk_isa() result(name)
    character(length_of(c_isa())) :: name
    name = pk_string(c_isa())
  end function

  ! ---- Types ----

  elemental logical function is_same_handle(a, b)
    type(pk_type), intent(in) :: a, b
    is_same_handle = a%handle == b%handle
  end function

  elemental logical function is_other_handle(a, b)
    type(pk_type), intent(in) :: a, b
    is_other_handle = a%handle /= b%handle
  end function

  type(pk_type) function pk_type_ref(type)
    type(pk_type), intent(in) :: type
    pk_type_ref = pk_type(c_type_ref(type%handle))
  end function

  ! It also clears the handle, so a later use is an error and a second release does nothing.
  impure elemental subroutine pk_type_unref(type)
    type(pk_type), intent(inout) :: type
    call c_type_unref(type%handle)
    type = pk_type()
  end subroutine

  integer(i64) function pk_type_size(type, stat)
    type(pk_type), intent(in) :: type
    integer(c_int), intent(out), optional :: stat
    pk_type_size = concluded(c_type_size(type%handle), stat)
  end function

  subroutine pk_type_extent(type, lb, extent, stat)
    type(pk_type), intent(in) :: type
    integer(i64), intent(out), optional :: lb, extent
    integer(c_int), intent(out), optional :: stat
    call conclude(c_type_extent(type%handle, lb, extent), stat)
  end subroutine

  subroutine pk_type_true_extent(type, true_lb, true_extent, stat)
    type(pk_type), intent(in) :: type
    integer(i64), intent(out), optional :: true_lb, true_extent
    integer(c_int), intent(out), optional :: stat
    call conclude(c_type_true_extent(type%handle, true_lb, true_extent), stat)
  end subroutine

  subroutine pk_type_prepare(type, options, stat)
    type(pk_type), intent(in) :: type
    type(pk_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat
    call conclude(c_type_prepare(type%handle, options), stat)
  end subroutine

  ! Reach its arrays with c_f_pointer(), and its name with pk_string().
  subroutine pk_type_contents(type, out, stat)
    type(pk_type), intent(in) :: type
    type(pk_contents), intent(out) :: out
    integer(c_int), intent(out), optional :: stat
    call conclude(c_type_contents(type%handle, out), stat)
  end subroutine

  ! ---- Stored types. After a failure, a blob or a text is empty. ----

  subroutine pk_type_serialize(type, blob, stat)
    type(pk_type), intent(in) :: type
    integer(c_int8_t), allocatable, intent(out) :: blob(:)
    integer(c_int), intent(out), optional :: stat
    integer(i64) :: length
    length = concluded(c_type_serialize(type%handle, room=0_i64), stat)
    allocate (blob(length))
    if (length < 0) return
    if (concluded(c_type_serialize(type%handle, blob, length), stat) < 0) blob = blob(:0)
  end subroutine

  subroutine pk_type_deserialize(blob, out, stat)
    integer(c_int8_t), intent(in) :: blob(:)
    type(pk_type), intent(out) :: out
    integer(c_int), intent(out), optional :: stat
    call conclude(c_type_deserialize(blob, size(blob, kind=i64), out), stat)
  end subroutine

  subroutine pk_type_parse(text, out, stat)
    character(*), intent(in) :: text
    type(pk_type), intent(out) :: out
    integer(c_int), intent(out), optional :: stat
    call conclude(c_type_parse(text, len_trim(text, i64), out), stat)
  end subroutine

  subroutine pk_type_describe(type, text, stat)
    type(pk_type), intent(in) :: type
    character(:), allocatable, intent(out) :: text
    integer(c_int), intent(out), optional :: stat
    integer(i64) :: length
    length = concluded(c_type_describe(type%handle, room=0_i64), stat)
    allocate (character(length + 1) :: text)
    if (length >= 0) length = concluded(c_type_describe(type%handle, text, length + 1), stat)
    text = text(:length)
  end subroutine

  ! ---- Jobs. They hold addresses, from c_loc(), so nothing checks them against an array. ----

  logical function has_room_for_actuals(procedure, jobs, actuals, stat)
    character(*), intent(in) :: procedure
    type(pk_job), intent(in) :: jobs(:)
    integer(i64), intent(in), optional :: actuals(:)
    integer(c_int), intent(out), optional :: stat
    has_room_for_actuals = .true.
    if (present(actuals)) has_room_for_actuals = &
      sizes_agree(procedure, 'jobs and actuals', [shape(jobs, i64), shape(actuals, i64)], stat)
  end function

  subroutine pk_start(jobs, request, options, actuals, stat)
    type(pk_job), intent(in) :: jobs(:)
    type(pk_request), intent(out) :: request
    type(pk_options), intent(in), optional :: options
    integer(i64), intent(out), optional :: actuals(:)
    integer(c_int), intent(out), optional :: stat
    if (has_room_for_actuals('pk_start', jobs, actuals, stat)) &
      call conclude(c_start(jobs, size(jobs, kind=i64), options, actuals, request), stat)
  end subroutine

  subroutine pk_enqueue(jobs, stream, options, actuals, stat)
    type(pk_job), intent(in) :: jobs(:)
    type(c_ptr), intent(in) :: stream
    type(pk_options), intent(in), optional :: options
    integer(i64), intent(out), optional :: actuals(:)
    integer(c_int), intent(out), optional :: stat
    if (has_room_for_actuals('pk_enqueue', jobs, actuals, stat)) &
      call conclude(c_enqueue(jobs, size(jobs, kind=i64), options, actuals, stream), stat)
  end subroutine

  subroutine pk_test(request, is_complete, stat)
    type(pk_request), intent(inout) :: request
    logical, intent(out) :: is_complete
    integer(c_int), intent(out), optional :: stat
    call conclude(c_test(request), stat)
    is_complete = request%handle == 0
  end subroutine

  subroutine pk_wait(request, stat)
    type(pk_request), intent(inout) :: request
    integer(c_int), intent(out), optional :: stat
    call conclude(c_wait(request), stat)
  end subroutine

  subroutine pk_cooperate(job, team, options, bytes, stat)
    type(pk_job), intent(in) :: job
    type(pk_team), intent(inout), target :: team
    type(pk_options), intent(in), optional :: options
    integer(i64), intent(out), optional :: bytes
    integer(c_int), intent(out), optional :: stat
    integer(i64) :: moved
    moved = concluded(c_cooperate(job, options, team), stat)
    if (present(bytes)) bytes = max(0_i64, moved)
  end subroutine

  integer(i64) function pk_team_left(team, stat)
    type(pk_team), intent(in), target :: team
    integer(c_int), intent(out), optional :: stat
    pk_team_left = concluded(c_team_left(team), stat)
  end function
end module
