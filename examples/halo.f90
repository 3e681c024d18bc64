! Two ranks, each the other's neighbour on both sides. Run it with mpiexec -n 2.
program halo
  use, intrinsic :: iso_fortran_env, only: real64
  use libpack
  use mpi_f08
  implicit none
  integer, parameter :: n = 4
  real(real64) :: u(0:n + 1, 0:n + 1) ! n by n cells, inside a ring of ghosts
  integer :: rank, ranks, other, i, j

  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Comm_size(MPI_COMM_WORLD, ranks)
  if (ranks /= 2) error stop 'this needs two ranks'
  other = 1 - rank

  u = -1
  u(1:n, 1:n) = reshape([((100*rank + 10*i + j, i=1, n), j=1, n)], [n, n])

  ! The first index varies fastest, so the cells of u(i, 1:n) lie apart.
  call exchange(send=n, receive=0)
  call exchange(send=1, receive=n + 1)

  if (any(nint(u(0, 1:n)) /= [(100*other + 10*n + j, j=1, n)])) error stop 'wrong low ghosts'
  if (any(nint(u(n + 1, 1:n)) /= [(100*other + 10 + j, j=1, n)])) error stop 'wrong high ghosts'
  if (rank == 0) print '(*(i0, :, 1x))', nint(u(0, 1:n)) ! 141 142 143 144
  call MPI_Finalize()

contains

  subroutine exchange(send, receive)
    integer, intent(in) :: send, receive
    real(real64) :: outgoing(n), incoming(n)

    call pk_pack(u(send, 1:n), outgoing)
    call MPI_Sendrecv(outgoing, n, MPI_DOUBLE_PRECISION, other, 0, &
                      incoming, n, MPI_DOUBLE_PRECISION, other, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE)
    call pk_unpack(incoming, u(receive, 1:n))
  end subroutine
end program
