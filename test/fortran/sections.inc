  ! The trials for one ELEMENT, whose VALUE(n) differs with n. Arrays are compared as bytes.
#define FIRST f(1):l(1):s(1), f(2):l(2):s(2), f(3):l(3):s(3)
#define SECOND g(1):m(1):t(1), g(2):m(2):t(2), g(3):m(3):t(3)
#define SAME(a, b) all(transfer(a, [0_int8]) == transfer(b, [0_int8]))
  block
    ELEMENT, dimension(sizes(1), sizes(2), sizes(3)) :: u, v, wanted
    ELEMENT, dimension(product(sizes) + 1) :: packed, values, filler
    integer(int8) :: raw(storage_size(u)/8*size(u))
    integer, dimension(3) :: extents, f, l, s, g, m, t
    integer :: trial, i, n
    integer(int64) :: bytes
    character(100) :: what

    do trial = 1, trials
      do i = 1, size(values)
        n = between(1, 50000)
        values(i) = VALUE(n)
      end do
      filler = values(size(values):1:-1)
      u = reshape(values, sizes)
      extents = any_extents()
      n = product(extents)
      call choose(extents, f, l, s)
      call choose(extents, g, m, t)
      write (what, '(i0, " bits:", 6(1x, i0, ":", i0, ":", i0))') storage_size(u), &
        (f(i), l(i), s(i), i=1, 3), (g(i), m(i), t(i), i=1, 3)

      packed = filler
      call pk_pack(u(FIRST), packed, bytes=bytes)
      filler(:n) = reshape(u(FIRST), [n])
      call check(SAME(packed, filler), 'pack of '//what)
      call check(bytes == storage_size(u)/8*n, 'length of '//what)
      call pk_pack(u(FIRST), raw, pk_options())
      call check(all(raw(:bytes) == transfer(packed, raw, bytes)), 'bytes of '//what)

      v = reshape(filler, sizes)
      wanted = v
      wanted(SECOND) = reshape(values, extents)
      call pk_unpack(values, v(SECOND))
      call check(SAME(v, wanted), 'unpack of '//what)

      wanted(SECOND) = u(FIRST)
      call pk_copy(u(FIRST), v(SECOND))
      call check(SAME(v, wanted), 'copy of '//what)

      wanted = u
      wanted(SECOND) = u(FIRST)
      call pk_copy(u(FIRST), u(SECOND))
      call check(SAME(u, wanted), 'copy within one array of '//what)

      n = between(1, size(values)/2)
      packed = values
      filler = values
      filler(n:n + 99) = values(1:199:2)
      call pk_pack(packed(1:199:2), packed(n:))
      call check(SAME(packed, filler), 'pack into the same array')
      values = filler
      filler(1:199:2) = values(n:n + 99)
      call pk_unpack(packed(n:), packed(1:199:2))
      call check(SAME(packed, filler), 'unpack from the same array')
    end do
  end block
#undef ELEMENT
#undef VALUE
