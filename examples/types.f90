program types
  use libpack
  implicit none
  integer :: global(10), mine(4), too_few(3), i, stat
  type(pk_type) :: share

  ! What rank 1 of 2 owns, if the ten elements are dealt out in pairs.
  call pk_type_darray(2, 1, [10], [PK_DISTRIBUTE_CYCLIC], [2], [2], PK_ORDER_FORTRAN, PK_INT, share)

  global = [(i, i=1, 10)]
  call pk_pack(global, 1, share, mine)
  print '(*(i0, :, 1x))', mine ! 3 4 7 8

  call pk_pack(global(::2), too_few, stat=stat)
  if (stat /= PK_OK) print '(a)', pk_last_error() ! pk_pack: packed has 12 bytes, but from has 20
  call pk_type_unref(share)
end program
