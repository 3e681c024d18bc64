! Every procedure of libpack.h hands its arguments on, with either kind of integer.
program whole_interface
  use, intrinsic :: iso_c_binding, only: c_f_pointer, c_intptr_t, c_loc, c_null_ptr
  use, intrinsic :: iso_fortran_env, only: int64, int8
  use checks
  use libpack
  implicit none

  integer, parameter :: l = int64
  integer, target :: u(12), got(12)
  type(pk_type) :: type, column
  integer :: stat, i

  u = [(i, i=1, 12)]
  call pk_type_vector(3, 1, 4, PK_INT, column)
  call check(pk_version() == PK_HEADER_VERSION, 'the version')
  call check(pk_gpu() /= PK_GPU_DRIVER_LOADED, 'the state of the GPU')
  call check(scan(pk_isa(), 'apn') == 1, 'the name of the tier')
  call check(len(pk_last_error()) == 0, 'a message before any failure')
  call test_constructors()
  call test_queries()
  call test_stored_types()
  call test_moving()
  call test_bounds_are_checked()
  call test_jobs()
  call test_iov()
  call test_plans()
  call pk_type_unref(column)

contains

  subroutine expect(text)
    character(*), intent(in) :: text
    call check(text_of(type)//'|' == text//'|', text_of(type)) ! == would ignore trailing blanks
    call pk_type_unref(type)
  end subroutine

  subroutine test_constructors()
    call pk_type_contiguous(5000000000_l, PK_BYTE, type)
    call expect('contiguous(5000000000,byte)')
    call pk_type_vector(2_l, 3_l, -4_l, PK_DOUBLE, type)
    call expect('vector(2,3,-4,double)')
    call pk_type_hvector(2, 3, 5000000000_l, column, type)
    call expect('hvector(2,3,5000000000,vector(3,1,4,int32))')
    call pk_type_indexed(u(1:3:2), u(9:5:-4), PK_SHORT, type)
    call expect('indexed([1,3],[9,5],int16)')
    call pk_type_hindexed([1, 2], [8, 0], PK_CHAR, type)
    call expect('hindexed([1,2],[8,0],char)')
    call pk_type_indexed_block(2, [4, 0, 9], PK_2INT, type)
    call expect('indexed_block(2,[4,0,9],2int)')
    call pk_type_hindexed_block(2_l, [4_l], PK_FLOAT, type)
    call expect('hindexed_block(2,[4],float)')
    call pk_type_struct([1, 2], [0_l, 8_l], [PK_CHAR, PK_DOUBLE], type)
    call expect('struct([1,2],[0,8],[char,double])')
    call pk_type_subarray([4, 6], [2, 3], [1, 0], PK_ORDER_FORTRAN, PK_LONG, type)
    call expect('subarray([4,6],[2,3],[1,0],fortran,int64)')
    call pk_type_darray(6, 4, [9_l, 8_l], [PK_DISTRIBUTE_BLOCK, PK_DISTRIBUTE_CYCLIC], &
                        [PK_DEFAULT_BLOCK, 2], [2, 3], PK_ORDER_C, PK_INT, type)
    call expect('darray(6,4,[9,8],[block,cyclic],[default,2],[2,3],int32)')
    call pk_type_ndarray([2, 3], [4, -8], PK_INT, type)
    call expect('ndarray([2,3],[4,-8],int32)')
    call pk_type_resized(PK_INT, -1, 5, type)
    call expect('resized(int32,-1,5)')

    call pk_type_vector(-1, 1, 1, PK_INT, type, stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'pk_type_vector: count is -1')
    call pk_type_struct([1, 2], [0, 8], [PK_CHAR], type, stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'and members must have one size, but have 2, 2, 1')
    call pk_type_indexed([1], [0, 8], PK_INT, type, stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'pk_type_indexed: lengths and')
    call pk_type_hindexed([1], [0, 8], PK_INT, type, stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'pk_type_hindexed: lengths and')
    call pk_type_subarray([4], [2], [1, 0], PK_ORDER_C, PK_INT, type, stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'pk_type_subarray: sizes, subsizes and')
    call pk_type_darray(1, 0, [4], [0], [1], [1, 1], PK_ORDER_C, PK_INT, type, stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'pk_type_darray: sizes, distributions')
    call pk_type_ndarray([2, 3], [4], PK_INT, type, stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'pk_type_ndarray: shape and')
    call check(type == pk_type(), 'the type of a failed constructor')
  end subroutine

  subroutine test_queries()
    integer(l) :: lb, extent, true_lb, true_extent
    integer(l), pointer :: lengths(:)
    type(pk_contents) :: contents
    type(pk_type) :: both(2)

    call pk_type_resized(column, -4, 100, type)
    call pk_type_extent(type, lb, extent)
    call pk_type_true_extent(type, true_lb, true_extent)
    call check(all([lb, extent, true_lb, true_extent] == [-4, 100, 0, 36]), 'bounds')
    call pk_type_extent(column, extent=extent)
    call check(extent == 36, 'an extent alone')
    call check(pk_type_size(type) == 12, 'a size')
    call check(pk_type_element_start(type, 7) == 4, 'the start of an element')

    both = [type, pk_type_ref(type)]
    call pk_type_unref(both)
    call check(.not. any(both /= pk_type()), 'released handles')
    lb = pk_type_size(both(1), stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'pk_type_size: type is NULL')

    call pk_type_indexed([5, 6], [0, 9], column, type)
    call pk_type_contents(type, contents)
    call c_f_pointer(contents%lengths, lengths, [contents%count])
    call check(all(lengths == [5, 6]) .and. contents%element == column, 'contents')
    call check(pk_string(contents%name) == 'indexed', 'the name in contents')
    call pk_type_unref(type)
  end subroutine

  subroutine test_stored_types()
    integer(int8), allocatable :: blob(:)
    character(:), allocatable :: text
    character(40) :: padded

    call pk_type_serialize(column, blob)
    call pk_type_deserialize(blob, type)
    call expect('vector(3,1,4,int32)')
    call pk_type_deserialize(blob(:size(blob) - 1), type, stat)
    call check_failure(stat, PK_ERR_CORRUPT, 'cut short')
    padded = 'contig(2, MPI_DOUBLE_PRECISION)'
    call pk_type_parse(padded, type)
    call expect('contiguous(2,double)')
    call pk_type_parse(padded(:9), type, stat)
    call check_failure(stat, PK_ERR_SYNTAX, 'column 10, at the end of the text')

    call pk_type_serialize(type, blob, stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'pk_type_serialize')
    call pk_type_describe(type, text, stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'pk_type_describe')
    call check(size(blob) == 0 .and. len(text) == 0, 'the outputs of failed calls')
  end subroutine

  subroutine test_moving()
    integer, asynchronous :: packed(3)
    integer(l) :: bytes
    type(pk_request) :: request
    logical :: is_complete

    call pk_type_prepare(column, pk_options(threads=2))
    got = 0
    call pk_pack(u(2:), 1, column, packed)
    call pk_unpack(packed, got(3), 1_l, column, options=pk_options(op=PK_SUM), bytes=bytes)
    call check(all(got(3::4) == u(2::4)) .and. sum(got) == 18 .and. bytes == 12, 'a whole stream')

    call pk_pack(u, 1_l, column, packed(1), offset=4_l, bytes=bytes)
    call check(all(packed == [5, 6, 10]) .and. bytes == 4, 'a packed window')
    call pk_unpack(packed, got, 1, column, offset=8_l, bytes=bytes)
    call check(got(9) == 5 .and. sum(got) == 23 .and. bytes == 4, 'an unpacked window')

    got = 0
    call pk_ipack(u(4), 1, column, packed, request, bytes=bytes)
    call pk_wait(request)
    call pk_iunpack(packed, got, 1_l, column, request, options=pk_options(threads=1))
    is_complete = .false.
    do while (.not. is_complete)
      call pk_test(request, is_complete)
    end do
    call check(all(got(::4) == u(4::4)) .and. bytes == 12, 'requests')

    call pk_copy(u, 3, PK_INT, got, 1, column)
    call pk_copy(u, 1_l, column, packed, 3_l, PK_INT)
    call check(all(got(::4) == u(:3)) .and. all(packed == u(::4)), 'copies')
  end subroutine

  subroutine test_bounds_are_checked()
    call pk_pack(u(5:), 1, column, got, stat=stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'reaches outside from, which has 32 bytes')
    call pk_unpack(u, got, 2, column, stat=stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'count of 2 the type reaches outside to')
    call pk_copy(u, 1, column, got(:2), 3, PK_INT, stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'pk_copy: with a count of 3')
    call pk_type_resized(PK_INT, 0, -4, type)
    call pk_pack(u, 2, type, got, stat=stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'reaches outside from')
    call pk_type_unref(type)
    call pk_pack(u, 1, type, got, stat=stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'pk_pack: the type of from was never made')
    call pk_pack(u(::2), 2, PK_INT, got, stat=stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'from is not contiguous')
    call pk_pack(u, 1, column, got(:2), stat=stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'packed has 8 bytes, but the stream has 12')
    call pk_pack(u, -1, column, got, stat=stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'count of -1')
    call pk_pack(u, huge(0_l), column, got, stat=stat)
    call check_failure(stat, PK_ERR_OVERFLOW, 'count of 9223372036854775807')
  end subroutine

  subroutine test_jobs()
    type(pk_job) :: jobs(2)
    type(pk_request) :: request
    type(pk_team), target :: team
    type(pk_memory) :: memory
    integer(l) :: actuals(2), bytes

    got = 0
    jobs(1) = pk_job(c_loc(u), 1, column, 0, c_loc(got), 3, PK_INT, 0)
    jobs(2) = pk_job(c_loc(u(2)), 1, column, 4, c_loc(got(4)), 3, PK_INT, 0)
    call pk_start(jobs, request, actuals=actuals)
    call pk_wait(request)
    call check(all(got(:6) == [1, 5, 9, 6, 10, 0]) .and. all(actuals == [12, 8]), 'jobs')
    call pk_start(jobs, request, actuals=actuals(:1), stat=stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'jobs and actuals must have one size')
    call pk_enqueue(jobs, c_null_ptr, pk_options(op=99), stat=stat)
    call check_failure(stat, PK_ERR_UNSUPPORTED, 'pk_enqueue')

    call pk_cooperate(jobs(1), team, pk_options(op=PK_SUM), bytes)
    call check(all(got(:3) == [2, 10, 18]) .and. bytes == 12, 'a team')
    call check(pk_team_left(team) == 0, 'what a team has left')
    call pk_memory_of(c_loc(u), 1, column, memory)
    call check(memory%kind == PK_MEMORY_HOST, 'the kind of memory')
  end subroutine

  subroutine test_iov()
    type(pk_iovec) :: entries(2)
    integer(l) :: stored, bytes
    call check(pk_iov_count(2, column) == 6, 'a count of entries')
    call check(pk_iov_entry_at(2, column, 17_l) == 4, 'the entry at an offset')
    call check(pk_iov_offset_of(2_l, column, 5_l) == 20, 'the offset of an entry')
    call pk_iov(c_null_ptr, 1, column, 1_l, 100_l, entries, stored, bytes)
    call check(stored == 2 .and. bytes == 7 .and. all(entries%iov_len == [3, 4]), 'entries')
    call check(transfer(entries(2)%iov_base, 0_c_intptr_t) == 16, 'the base of an entry')
  end subroutine

  subroutine test_plans()
    type(pk_plan_summary) :: summary
    type(pk_plan_node), allocatable :: nodes(:)
    character(:), allocatable :: text
    logical :: is_proved

    call pk_type_summarize(column, 1, summary)
    call check(summary%regularity == PK_STRIDED .and. summary%inner_stride == 16, 'a summary')
    call pk_type_plan(column, 1, nodes)
    call check(size(nodes) == 2 .and. all(nodes%kind == [PK_NODE_LOOP, PK_NODE_RUN]), 'a plan')
    call pk_type_explain(column, 1, text)
    call check(index(text, 'loop of 3, stride 16'//achar(9)//pk_string(nodes(1)%pack_kernel)) == 1 &
               .and. text(len(text):) == new_line('a'), text)
    call pk_type_prove_disjoint(column, 2, is_proved)
    call check(is_proved, 'a proof')

    call pk_type_plan(column, -1, nodes, stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'pk_type_plan')
    call pk_type_explain(column, -1, text, stat)
    call check_failure(stat, PK_ERR_ARGUMENT, 'pk_type_explain')
    call check(size(nodes) == 0 .and. len(text) == 0, 'the outputs of failed calls')
  end subroutine
end program
