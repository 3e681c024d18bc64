! The functions of libpack.h as C has them, but for those that only the C files here call. A handle
! goes by value as an integer, since not every compiler passes a derived type as C does a pointer.
module libpack_c
  use, intrinsic :: iso_c_binding
  use libpack_header
  implicit none

  integer, parameter :: i64 = c_int64_t

  interface
    pure type(c_ptr) function c_isa() bind(c, name='pk_isa')
      import
    end function

    integer(c_int) function c_type_contiguous(count, element, out) &
        bind(c, name='pk_type_contiguous')
      import
      integer(i64), value :: count
      integer(c_intptr_t), value :: element
      type(pk_type), intent(out) :: out
    end function

    integer(c_int) function c_type_vector(count, length, stride, element, out) &
        bind(c, name='pk_type_vector')
      import
      integer(i64), value :: count, length, stride
      integer(c_intptr_t), value :: element
      type(pk_type), intent(out) :: out
    end function

    integer(c_int) function c_type_hvector(count, length, stride, element, out) &
        bind(c, name='pk_type_hvector')
      import
      integer(i64), value :: count, length, stride
      integer(c_intptr_t), value :: element
      type(pk_type), intent(out) :: out
    end function

    integer(c_int) function c_type_indexed(count, lengths, displacements, element, out) &
        bind(c, name='pk_type_indexed')
      import
      integer(i64), value :: count
      integer(i64), intent(in) :: lengths(*), displacements(*)
      integer(c_intptr_t), value :: element
      type(pk_type), intent(out) :: out
    end function

    integer(c_int) function c_type_hindexed(count, lengths, displacements, element, out) &
        bind(c, name='pk_type_hindexed')
      import
      integer(i64), value :: count
      integer(i64), intent(in) :: lengths(*), displacements(*)
      integer(c_intptr_t), value :: element
      type(pk_type), intent(out) :: out
    end function

    integer(c_int) function c_type_indexed_block(count, length, displacements, element, out) &
        bind(c, name='pk_type_indexed_block')
      import
      integer(i64), value :: count, length
      integer(i64), intent(in) :: displacements(*)
      integer(c_intptr_t), value :: element
      type(pk_type), intent(out) :: out
    end function

    integer(c_int) function c_type_hindexed_block(count, length, displacements, element, out) &
        bind(c, name='pk_type_hindexed_block')
      import
      integer(i64), value :: count, length
      integer(i64), intent(in) :: displacements(*)
      integer(c_intptr_t), value :: element
      type(pk_type), intent(out) :: out
    end function

    integer(c_int) function c_type_struct(count, lengths, displacements, members, out) &
        bind(c, name='pk_type_struct')
      import
      integer(i64), value :: count
      integer(i64), intent(in) :: lengths(*), displacements(*)
      type(pk_type), intent(in) :: members(*)
      type(pk_type), intent(out) :: out
    end function

    integer(c_int) function c_type_subarray(ndims, sizes, subsizes, starts, order, element, out) &
        bind(c, name='pk_type_subarray')
      import
      integer(i64), value :: ndims
      integer(i64), intent(in) :: sizes(*), subsizes(*), starts(*)
      integer(c_int), value :: order
      integer(c_intptr_t), value :: element
      type(pk_type), intent(out) :: out
    end function

    integer(c_int) function c_type_darray(size, rank, ndims, sizes, distributions, blocks, grid, &
        order, element, out) bind(c, name='pk_type_darray')
      import
      integer(i64), value :: size, rank, ndims
      integer(i64), intent(in) :: sizes(*), distributions(*), blocks(*), grid(*)
      integer(c_int), value :: order
      integer(c_intptr_t), value :: element
      type(pk_type), intent(out) :: out
    end function

    integer(c_int) function c_type_ndarray(ndims, shape, strides, element, out) &
        bind(c, name='pk_type_ndarray')
      import
      integer(i64), value :: ndims
      integer(i64), intent(in) :: shape(*), strides(*)
      integer(c_intptr_t), value :: element
      type(pk_type), intent(out) :: out
    end function

    integer(c_int) function c_type_resized(element, lb, extent, out) bind(c, name='pk_type_resized')
      import
      integer(c_intptr_t), value :: element
      integer(i64), value :: lb, extent
      type(pk_type), intent(out) :: out
    end function

    integer(c_intptr_t) function c_type_ref(type) bind(c, name='pk_type_ref')
      import
      integer(c_intptr_t), value :: type
    end function

    subroutine c_type_unref(type) bind(c, name='pk_type_unref')
      import
      integer(c_intptr_t), value :: type
    end subroutine

    integer(i64) function c_type_size(type) bind(c, name='pk_type_size')
      import
      integer(c_intptr_t), value :: type
    end function

    integer(c_int) function c_type_extent(type, lb, extent) bind(c, name='pk_type_extent')
      import
      integer(c_intptr_t), value :: type
      integer(i64), intent(out), optional :: lb, extent
    end function

    integer(c_int) function c_type_true_extent(type, true_lb, true_extent) &
        bind(c, name='pk_type_true_extent')
      import
      integer(c_intptr_t), value :: type
      integer(i64), intent(out), optional :: true_lb, true_extent
    end function

    integer(i64) function c_type_element_start(type, offset) bind(c, name='pk_type_element_start')
      import
      integer(c_intptr_t), value :: type
      integer(i64), value :: offset
    end function

    integer(c_int) function c_memory_of(base, count, type, out) bind(c, name='pk_memory_of')
      import
      type(c_ptr), value :: base
      integer(i64), value :: count
      integer(c_intptr_t), value :: type
      type(pk_memory), intent(out) :: out
    end function

    integer(c_int) function c_start(jobs, count, options, actuals, request) bind(c, name='pk_start')
      import
      type(pk_job), intent(in) :: jobs(*)
      integer(i64), value :: count
      type(pk_options), intent(in), optional :: options
      integer(i64), intent(out), optional :: actuals(*)
      type(pk_request), intent(inout) :: request
    end function

    integer(c_int) function c_enqueue(jobs, count, options, actuals, stream) &
        bind(c, name='pk_enqueue')
      import
      type(pk_job), intent(in) :: jobs(*)
      integer(i64), value :: count
      type(pk_options), intent(in), optional :: options
      integer(i64), intent(out), optional :: actuals(*)
      type(c_ptr), value :: stream
    end function

    integer(c_int) function c_test(request) bind(c, name='pk_test')
      import
      type(pk_request), intent(inout) :: request
    end function

    integer(c_int) function c_wait(request) bind(c, name='pk_wait')
      import
      type(pk_request), intent(inout) :: request
    end function

    integer(c_int) function c_type_prepare(type, options) bind(c, name='pk_type_prepare')
      import
      integer(c_intptr_t), value :: type
      type(pk_options), intent(in), optional :: options
    end function

    integer(i64) function c_cooperate(job, options, team) bind(c, name='pk_cooperate')
      import
      type(pk_job), intent(in) :: job
      type(pk_options), intent(in), optional :: options
      type(pk_team), intent(inout), target :: team
    end function

    integer(i64) function c_team_left(team) bind(c, name='pk_team_left')
      import
      type(pk_team), intent(in), target :: team
    end function

    integer(i64) function c_iov_count(count, type) bind(c, name='pk_iov_count')
      import
      integer(i64), value :: count
      integer(c_intptr_t), value :: type
    end function

    integer(i64) function c_iov_entry_at(count, type, offset) bind(c, name='pk_iov_entry_at')
      import
      integer(i64), value :: count, offset
      integer(c_intptr_t), value :: type
    end function

    integer(i64) function c_iov_offset_of(count, type, entry) bind(c, name='pk_iov_offset_of')
      import
      integer(i64), value :: count, entry
      integer(c_intptr_t), value :: type
    end function

    integer(i64) function c_iov(base, count, type, offset, bytes, entries, room, actual) &
        bind(c, name='pk_iov')
      import
      type(c_ptr), value :: base
      integer(i64), value :: count, offset, bytes, room
      integer(c_intptr_t), value :: type
      type(pk_iovec), intent(inout) :: entries(*)
      integer(i64), intent(out), optional :: actual
    end function

    integer(i64) function c_type_serialize(type, blob, room) bind(c, name='pk_type_serialize')
      import
      integer(c_intptr_t), value :: type
      integer(c_int8_t), intent(out), optional :: blob(*)
      integer(i64), value :: room
    end function

    integer(c_int) function c_type_deserialize(blob, bytes, out) bind(c, name='pk_type_deserialize')
      import
      integer(c_int8_t), intent(in) :: blob(*)
      integer(i64), value :: bytes
      type(pk_type), intent(out) :: out
    end function

    integer(c_int) function c_type_parse(text, length, out) bind(c, name='pk_type_parse')
      import
      character(kind=c_char), intent(in) :: text(*)
      integer(i64), value :: length
      type(pk_type), intent(out) :: out
    end function

    integer(i64) function c_type_describe(type, text, room) bind(c, name='pk_type_describe')
      import
      integer(c_intptr_t), value :: type
      character(kind=c_char), intent(out), optional :: text(*)
      integer(i64), value :: room
    end function

    integer(c_int) function c_type_contents(type, out) bind(c, name='pk_type_contents')
      import
      integer(c_intptr_t), value :: type
      type(pk_contents), intent(inout) :: out
    end function

    integer(c_int) function c_type_summarize(type, count, out) bind(c, name='pk_type_summarize')
      import
      integer(c_intptr_t), value :: type
      integer(i64), value :: count
      type(pk_plan_summary), intent(inout) :: out
    end function

    integer(i64) function c_type_plan(type, count, nodes, room) bind(c, name='pk_type_plan')
      import
      integer(c_intptr_t), value :: type
      integer(i64), value :: count, room
      type(pk_plan_node), intent(inout), optional :: nodes(*)
    end function

    integer(i64) function c_type_explain(type, count, text, room) bind(c, name='pk_type_explain')
      import
      integer(c_intptr_t), value :: type
      integer(i64), value :: count, room
      character(kind=c_char), intent(out), optional :: text(*)
    end function

    integer(c_int) function c_type_prove_disjoint(type, count, is_proved) &
        bind(c, name='pk_type_prove_disjoint')
      import
      integer(c_intptr_t), value :: type
      integer(i64), value :: count
      integer(c_int), intent(out) :: is_proved
    end function
  end interface
end module
