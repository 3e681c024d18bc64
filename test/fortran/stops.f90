! A failure without `stat` must not return, whether the module or the library finds it.
program stops
  use libpack
  implicit none
  integer :: u(4), packed(1)
  type(pk_type) :: type

  u = 0
  print '(a)', 'before'
  if (command_argument_count() == 0) then
    call pk_pack(u(::2), packed)
  else
    call pk_type_parse('flaot', type)
  end if
  print '(a)', 'after'
end program
