<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libyaksa.so.0'>
  <elf-function-symbols>
    <elf-symbol name='yaksa_finalize' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_flatten' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_flatten_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_info_create' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_info_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_info_keyval_append' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_init' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_iov' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_iov_len' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_iov_len_max' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_ipack' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_iunpack' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_pack' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_pack_stream' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_request_test' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_request_wait' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_type_create_contig' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_type_create_dup' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_type_create_hindexed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_type_create_hindexed_block' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_type_create_hvector' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_type_create_indexed' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_type_create_indexed_block' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_type_create_resized' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_type_create_struct' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_type_create_subarray' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_type_create_vector' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_type_free' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_type_get_extent' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_type_get_size' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_type_get_true_extent' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_unflatten' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_unpack' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='yaksa_unpack_stream' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='iov.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='type-id-1'/>
    <type-decl name='int' size-in-bits='32' id='type-id-2'/>
    <class-decl name='iovec' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-3'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='iov_base' type-id='type-id-4' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='iov_len' type-id='type-id-5' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint64_t' type-id='type-id-6' id='type-id-7'/>
    <typedef-decl name='size_t' type-id='type-id-6' id='type-id-5'/>
    <typedef-decl name='uint64_t' type-id='type-id-7' id='type-id-8'/>
    <typedef-decl name='uintptr_t' type-id='type-id-6' id='type-id-9'/>
    <typedef-decl name='yaksa_type_t' type-id='type-id-8' id='type-id-10'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='type-id-6'/>
    <qualified-type-def type-id='type-id-1' const='yes' id='type-id-11'/>
    <pointer-type-def type-id='type-id-11' size-in-bits='64' id='type-id-12'/>
    <pointer-type-def type-id='type-id-3' size-in-bits='64' id='type-id-13'/>
    <pointer-type-def type-id='type-id-9' size-in-bits='64' id='type-id-14'/>
    <pointer-type-def type-id='type-id-15' size-in-bits='64' id='type-id-4'/>
    <type-decl name='void' id='type-id-15'/>
    <function-decl name='yaksa_iov_len' mangled-name='yaksa_iov_len' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_iov_len'>
      <parameter type-id='type-id-9' name='count'/>
      <parameter type-id='type-id-10' name='type'/>
      <parameter type-id='type-id-14' name='iov_len'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_iov_len_max' mangled-name='yaksa_iov_len_max' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_iov_len_max'>
      <parameter type-id='type-id-9' name='count'/>
      <parameter type-id='type-id-10' name='type'/>
      <parameter type-id='type-id-9' name='max_bytes'/>
      <parameter type-id='type-id-14' name='iov_len'/>
      <parameter type-id='type-id-14' name='actual_bytes'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_iov' mangled-name='yaksa_iov' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_iov'>
      <parameter type-id='type-id-12' name='buf'/>
      <parameter type-id='type-id-9' name='count'/>
      <parameter type-id='type-id-10' name='type'/>
      <parameter type-id='type-id-9' name='first_entry'/>
      <parameter type-id='type-id-13' name='iov'/>
      <parameter type-id='type-id-9' name='max_entries'/>
      <parameter type-id='type-id-14' name='actual_entries'/>
      <return type-id='type-id-2'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='setup.c' language='LANG_C11'>
    <typedef-decl name='yaksa_info_t' type-id='type-id-4' id='type-id-16'/>
    <type-decl name='unsigned int' size-in-bits='32' id='type-id-17'/>
    <pointer-type-def type-id='type-id-16' size-in-bits='64' id='type-id-18'/>
    <function-decl name='yaksa_init' mangled-name='yaksa_init' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_init'>
      <parameter type-id='type-id-16' name='info'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_finalize' mangled-name='yaksa_finalize' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_finalize'>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_info_create' mangled-name='yaksa_info_create' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_info_create'>
      <parameter type-id='type-id-18' name='info'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_info_free' mangled-name='yaksa_info_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_info_free'>
      <parameter type-id='type-id-16' name='info'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_info_keyval_append' mangled-name='yaksa_info_keyval_append' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_info_keyval_append'>
      <parameter type-id='type-id-16' name='info'/>
      <parameter type-id='type-id-12' name='key'/>
      <parameter type-id='type-id-4' name='val'/>
      <parameter type-id='type-id-17' name='vallen'/>
      <return type-id='type-id-2'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='transfer.c' language='LANG_C11'>
    <typedef-decl name='yaksa_op_t' type-id='type-id-8' id='type-id-19'/>
    <typedef-decl name='yaksa_request_t' type-id='type-id-8' id='type-id-20'/>
    <pointer-type-def type-id='type-id-2' size-in-bits='64' id='type-id-21'/>
    <qualified-type-def type-id='type-id-14' volatile='yes' id='type-id-22'/>
    <qualified-type-def type-id='type-id-16' volatile='yes' id='type-id-23'/>
    <qualified-type-def type-id='type-id-19' volatile='yes' id='type-id-24'/>
    <pointer-type-def type-id='type-id-20' size-in-bits='64' id='type-id-25'/>
    <qualified-type-def type-id='type-id-25' volatile='yes' id='type-id-26'/>
    <function-decl name='yaksa_ipack' mangled-name='yaksa_ipack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_ipack'>
      <parameter type-id='type-id-4' name='inbuf'/>
      <parameter type-id='type-id-9' name='incount'/>
      <parameter type-id='type-id-10' name='type'/>
      <parameter type-id='type-id-9' name='inoffset'/>
      <parameter type-id='type-id-4' name='outbuf'/>
      <parameter type-id='type-id-9' name='max_bytes'/>
      <parameter type-id='type-id-22' name='actual'/>
      <parameter type-id='type-id-23' name='info'/>
      <parameter type-id='type-id-24' name='op'/>
      <parameter type-id='type-id-26' name='request'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_iunpack' mangled-name='yaksa_iunpack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_iunpack'>
      <parameter type-id='type-id-4' name='inbuf'/>
      <parameter type-id='type-id-9' name='insize'/>
      <parameter type-id='type-id-4' name='outbuf'/>
      <parameter type-id='type-id-9' name='outcount'/>
      <parameter type-id='type-id-10' name='type'/>
      <parameter type-id='type-id-9' name='outoffset'/>
      <parameter type-id='type-id-22' name='actual'/>
      <parameter type-id='type-id-23' name='info'/>
      <parameter type-id='type-id-24' name='op'/>
      <parameter type-id='type-id-26' name='request'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_pack' mangled-name='yaksa_pack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_pack'>
      <parameter type-id='type-id-4' name='inbuf'/>
      <parameter type-id='type-id-9' name='incount'/>
      <parameter type-id='type-id-10' name='type'/>
      <parameter type-id='type-id-9' name='inoffset'/>
      <parameter type-id='type-id-4' name='outbuf'/>
      <parameter type-id='type-id-9' name='max_bytes'/>
      <parameter type-id='type-id-22' name='actual'/>
      <parameter type-id='type-id-23' name='info'/>
      <parameter type-id='type-id-24' name='op'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_unpack' mangled-name='yaksa_unpack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_unpack'>
      <parameter type-id='type-id-4' name='inbuf'/>
      <parameter type-id='type-id-9' name='insize'/>
      <parameter type-id='type-id-4' name='outbuf'/>
      <parameter type-id='type-id-9' name='outcount'/>
      <parameter type-id='type-id-10' name='type'/>
      <parameter type-id='type-id-9' name='outoffset'/>
      <parameter type-id='type-id-22' name='actual'/>
      <parameter type-id='type-id-23' name='info'/>
      <parameter type-id='type-id-24' name='op'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_request_test' mangled-name='yaksa_request_test' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_request_test'>
      <parameter type-id='type-id-20' name='request'/>
      <parameter type-id='type-id-21' name='completed'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_request_wait' mangled-name='yaksa_request_wait' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_request_wait'>
      <parameter type-id='type-id-20' name='request'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_pack_stream' mangled-name='yaksa_pack_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_pack_stream'>
      <parameter type-id='type-id-4' name='inbuf'/>
      <parameter type-id='type-id-9' name='incount'/>
      <parameter type-id='type-id-10' name='type'/>
      <parameter type-id='type-id-9' name='inoffset'/>
      <parameter type-id='type-id-4' name='outbuf'/>
      <parameter type-id='type-id-9' name='max_bytes'/>
      <parameter type-id='type-id-14' name='actual'/>
      <parameter type-id='type-id-16' name='info'/>
      <parameter type-id='type-id-19' name='op'/>
      <parameter type-id='type-id-4' name='stream'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_unpack_stream' mangled-name='yaksa_unpack_stream' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_unpack_stream'>
      <parameter type-id='type-id-4' name='inbuf'/>
      <parameter type-id='type-id-9' name='insize'/>
      <parameter type-id='type-id-4' name='outbuf'/>
      <parameter type-id='type-id-9' name='outcount'/>
      <parameter type-id='type-id-10' name='type'/>
      <parameter type-id='type-id-9' name='outoffset'/>
      <parameter type-id='type-id-14' name='actual'/>
      <parameter type-id='type-id-16' name='info'/>
      <parameter type-id='type-id-19' name='op'/>
      <parameter type-id='type-id-4' name='stream'/>
      <return type-id='type-id-2'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='types.c' language='LANG_C11'>
    <enum-decl name='yaksa_subarray_order_e' naming-typedef-id='type-id-27' id='type-id-28'>
      <underlying-type type-id='type-id-29'/>
      <enumerator name='YAKSA_SUBARRAY_ORDER__C' value='0'/>
      <enumerator name='YAKSA_SUBARRAY_ORDER__FORTRAN' value='1'/>
    </enum-decl>
    <type-decl name='long int' size-in-bits='64' id='type-id-30'/>
    <typedef-decl name='intptr_t' type-id='type-id-30' id='type-id-31'/>
    <typedef-decl name='yaksa_subarray_order_e' type-id='type-id-28' id='type-id-27'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='type-id-29'/>
    <qualified-type-def type-id='type-id-31' const='yes' id='type-id-32'/>
    <pointer-type-def type-id='type-id-32' size-in-bits='64' id='type-id-33'/>
    <qualified-type-def type-id='type-id-10' const='yes' id='type-id-34'/>
    <pointer-type-def type-id='type-id-34' size-in-bits='64' id='type-id-35'/>
    <pointer-type-def type-id='type-id-31' size-in-bits='64' id='type-id-36'/>
    <pointer-type-def type-id='type-id-10' size-in-bits='64' id='type-id-37'/>
    <function-decl name='yaksa_type_create_dup' mangled-name='yaksa_type_create_dup' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_type_create_dup'>
      <parameter type-id='type-id-10' name='oldtype'/>
      <parameter type-id='type-id-16' name='info'/>
      <parameter type-id='type-id-37' name='newtype'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_type_create_contig' mangled-name='yaksa_type_create_contig' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_type_create_contig'>
      <parameter type-id='type-id-31' name='count'/>
      <parameter type-id='type-id-10' name='oldtype'/>
      <parameter type-id='type-id-16' name='info'/>
      <parameter type-id='type-id-37' name='newtype'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_type_create_vector' mangled-name='yaksa_type_create_vector' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_type_create_vector'>
      <parameter type-id='type-id-31' name='count'/>
      <parameter type-id='type-id-31' name='blocklength'/>
      <parameter type-id='type-id-31' name='stride'/>
      <parameter type-id='type-id-10' name='oldtype'/>
      <parameter type-id='type-id-16' name='info'/>
      <parameter type-id='type-id-37' name='newtype'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_type_create_hvector' mangled-name='yaksa_type_create_hvector' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_type_create_hvector'>
      <parameter type-id='type-id-31' name='count'/>
      <parameter type-id='type-id-31' name='blocklength'/>
      <parameter type-id='type-id-31' name='stride'/>
      <parameter type-id='type-id-10' name='oldtype'/>
      <parameter type-id='type-id-16' name='info'/>
      <parameter type-id='type-id-37' name='newtype'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_type_create_indexed_block' mangled-name='yaksa_type_create_indexed_block' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_type_create_indexed_block'>
      <parameter type-id='type-id-31' name='count'/>
      <parameter type-id='type-id-31' name='blocklength'/>
      <parameter type-id='type-id-33' name='displacements'/>
      <parameter type-id='type-id-10' name='oldtype'/>
      <parameter type-id='type-id-16' name='info'/>
      <parameter type-id='type-id-37' name='newtype'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_type_create_hindexed_block' mangled-name='yaksa_type_create_hindexed_block' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_type_create_hindexed_block'>
      <parameter type-id='type-id-31' name='count'/>
      <parameter type-id='type-id-31' name='blocklength'/>
      <parameter type-id='type-id-33' name='displacements'/>
      <parameter type-id='type-id-10' name='oldtype'/>
      <parameter type-id='type-id-16' name='info'/>
      <parameter type-id='type-id-37' name='newtype'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_type_create_indexed' mangled-name='yaksa_type_create_indexed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_type_create_indexed'>
      <parameter type-id='type-id-31' name='count'/>
      <parameter type-id='type-id-33' name='blocklengths'/>
      <parameter type-id='type-id-33' name='displacements'/>
      <parameter type-id='type-id-10' name='oldtype'/>
      <parameter type-id='type-id-16' name='info'/>
      <parameter type-id='type-id-37' name='newtype'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_type_create_hindexed' mangled-name='yaksa_type_create_hindexed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_type_create_hindexed'>
      <parameter type-id='type-id-31' name='count'/>
      <parameter type-id='type-id-33' name='blocklengths'/>
      <parameter type-id='type-id-33' name='displacements'/>
      <parameter type-id='type-id-10' name='oldtype'/>
      <parameter type-id='type-id-16' name='info'/>
      <parameter type-id='type-id-37' name='newtype'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_type_create_subarray' mangled-name='yaksa_type_create_subarray' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_type_create_subarray'>
      <parameter type-id='type-id-2' name='ndims'/>
      <parameter type-id='type-id-33' name='sizes'/>
      <parameter type-id='type-id-33' name='subsizes'/>
      <parameter type-id='type-id-33' name='starts'/>
      <parameter type-id='type-id-27' name='order'/>
      <parameter type-id='type-id-10' name='oldtype'/>
      <parameter type-id='type-id-16' name='info'/>
      <parameter type-id='type-id-37' name='newtype'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_type_create_resized' mangled-name='yaksa_type_create_resized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_type_create_resized'>
      <parameter type-id='type-id-10' name='oldtype'/>
      <parameter type-id='type-id-31' name='lb'/>
      <parameter type-id='type-id-31' name='extent'/>
      <parameter type-id='type-id-16' name='info'/>
      <parameter type-id='type-id-37' name='newtype'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_type_create_struct' mangled-name='yaksa_type_create_struct' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_type_create_struct'>
      <parameter type-id='type-id-31' name='count'/>
      <parameter type-id='type-id-33' name='blocklengths'/>
      <parameter type-id='type-id-33' name='displacements'/>
      <parameter type-id='type-id-35' name='types'/>
      <parameter type-id='type-id-16' name='info'/>
      <parameter type-id='type-id-37' name='newtype'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_type_free' mangled-name='yaksa_type_free' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_type_free'>
      <parameter type-id='type-id-10' name='type'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_type_get_size' mangled-name='yaksa_type_get_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_type_get_size'>
      <parameter type-id='type-id-10' name='type'/>
      <parameter type-id='type-id-14' name='size'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_type_get_extent' mangled-name='yaksa_type_get_extent' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_type_get_extent'>
      <parameter type-id='type-id-10' name='type'/>
      <parameter type-id='type-id-36' name='lb'/>
      <parameter type-id='type-id-36' name='extent'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_type_get_true_extent' mangled-name='yaksa_type_get_true_extent' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_type_get_true_extent'>
      <parameter type-id='type-id-10' name='type'/>
      <parameter type-id='type-id-36' name='lb'/>
      <parameter type-id='type-id-36' name='extent'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_flatten_size' mangled-name='yaksa_flatten_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_flatten_size'>
      <parameter type-id='type-id-10' name='type'/>
      <parameter type-id='type-id-14' name='size'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_flatten' mangled-name='yaksa_flatten' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_flatten'>
      <parameter type-id='type-id-10' name='type'/>
      <parameter type-id='type-id-4' name='blob'/>
      <return type-id='type-id-2'/>
    </function-decl>
    <function-decl name='yaksa_unflatten' mangled-name='yaksa_unflatten' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='yaksa_unflatten'>
      <parameter type-id='type-id-37' name='newtype'/>
      <parameter type-id='type-id-4' name='blob'/>
      <return type-id='type-id-2'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
