! The procedures that take any array section or scalar.
module libpack_sections
  use, intrinsic :: iso_c_binding
  use libpack_header
  implicit none
  private
  public :: pk_pack, pk_unpack, pk_copy, pk_type_section

  interface
    ! Stores the elements, in array element order, at the start of `packed`. That is contiguous, and
    ! has their type or is integer(int8) or character.
    subroutine c_pack(from, packed, options, bytes, stat) bind(c, name='pkf_pack_section')
      import
      type(*), intent(in), target :: from(..)
      type(*), intent(inout), target :: packed(..)
      type(pk_options), intent(in), optional :: options
      integer(c_int64_t), intent(out), optional :: bytes
      integer(c_int), intent(out), optional :: stat
    end subroutine

    subroutine c_unpack(packed, to, options, bytes, stat) bind(c, name='pkf_unpack_section')
      import
      type(*), intent(in), target :: packed(..)
      type(*), intent(inout), target :: to(..)
      type(pk_options), intent(in), optional :: options
      integer(c_int64_t), intent(out), optional :: bytes
      integer(c_int), intent(out), optional :: stat
    end subroutine

    ! to = from, for one type and shape. The two may overlap.
    subroutine c_copy(from, to, options, stat) bind(c, name='pkf_copy_section')
      import
      type(*), intent(in), target :: from(..)
      type(*), intent(inout), target :: to(..)
      type(pk_options), intent(in), optional :: options
      integer(c_int), intent(out), optional :: stat
    end subroutine

    ! The type of a section, whose displacements count from its first element. `first` is that
    ! element, or a component of it: then the type has that component of every element.
    subroutine c_type_section(section, out, first, stat) bind(c, name='pkf_type_section')
      import
      type(*), intent(in), target :: section(..)
      type(pk_type), intent(out) :: out
      type(*), intent(in), target, optional :: first(..)
      integer(c_int), intent(out), optional :: stat
    end subroutine
  end interface

#ifndef __GFORTRAN__
  interface pk_pack
    procedure c_pack
  end interface
  interface pk_unpack
    procedure c_unpack
  end interface
  interface pk_copy
    procedure c_copy
  end interface
  interface pk_type_section
    procedure c_type_section
  end interface
#else
  ! To pass p%y of an allocatable p to a BIND(C) procedure, gfortran adds the offset of y to p's own
  ! address, for good; and it gets other components wrong in ways that C cannot see. An ordinary
  ! procedure gets a copy of a component, which is slower but right, and other sections in place.
  interface pk_pack
    module procedure pack_section
  end interface
  interface pk_unpack
    module procedure unpack_section
  end interface
  interface pk_copy
    module procedure copy_section
  end interface
  interface pk_type_section
    module procedure type_section
  end interface

contains

  subroutine pack_section(from, packed, options, bytes, stat)
    type(*), intent(in), target :: from(..)
    type(*), intent(inout), target :: packed(..)
    type(pk_options), intent(in), optional :: options
    integer(c_int64_t), intent(out), optional :: bytes
    integer(c_int), intent(out), optional :: stat
    call c_pack(from, packed, options, bytes, stat)
  end subroutine

  subroutine unpack_section(packed, to, options, bytes, stat)
    type(*), intent(in), target :: packed(..)
    type(*), intent(inout), target :: to(..)
    type(pk_options), intent(in), optional :: options
    integer(c_int64_t), intent(out), optional :: bytes
    integer(c_int), intent(out), optional :: stat
    call c_unpack(packed, to, options, bytes, stat)
  end subroutine

  subroutine copy_section(from, to, options, stat)
    type(*), intent(in), target :: from(..)
    type(*), intent(inout), target :: to(..)
    type(pk_options), intent(in), optional :: options
    integer(c_int), intent(out), optional :: stat
    call c_copy(from, to, options, stat)
  end subroutine

  subroutine type_section(section, out, first, stat)
    type(*), intent(in), target :: section(..)
    type(pk_type), intent(out) :: out
    type(*), intent(in), target, optional :: first(..)
    integer(c_int), intent(out), optional :: stat
    call c_type_section(section, out, first, stat)
  end subroutine
#endif
end module
