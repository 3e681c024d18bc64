program sections
  use libpack
  implicit none
  integer :: u(4, 3), rows(6), i

  u = reshape([(i, i=1, 12)], shape(u))
  call pk_pack(u(2:3, :), rows)                            ! rows = [u(2:3, :)]
  call pk_unpack(rows, u(1:2, :), pk_options(op=PK_SUM))   ! adds them to u(1:2, :)
  call pk_copy(u(1, :), u(4, 3:1:-1))                      ! u(4, 3:1:-1) = u(1, :)

  if (any(u(4, :) /= [19, 11, 3])) error stop 'wrong sums'
  print '(*(i0, :, 1x))', rows ! 2 3 6 7 10 11
end program
