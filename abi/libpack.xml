<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libpack.so.0'>
  <elf-function-symbols>
    <elf-symbol name='pk_cooperate' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_copy' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_enqueue' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_gpu' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_iov' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_iov_count' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_iov_entry_at' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_iov_offset_of' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_ipack' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_isa' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_iunpack' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_last_error' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_memory_of' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_pack' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_start' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_team_left' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_test' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_contents' version='LIBPACK_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_contiguous' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_darray' version='LIBPACK_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_describe' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_deserialize' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_element_start' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_explain' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_extent' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_hindexed' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_hindexed_block' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_hvector' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_indexed' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_indexed_block' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_ndarray' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_parse' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_plan' version='LIBPACK_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_prepare' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_prove_disjoint' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_ref' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_resized' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_serialize' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_size' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_struct' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_subarray' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_summarize' version='LIBPACK_0.2' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_true_extent' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_unref' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_type_vector' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_unpack' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_version' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_wait' version='LIBPACK_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='constructors.c' language='LANG_C11'>
    <enum-decl name='pk_order' id='type-id-1'>
      <underlying-type type-id='type-id-2'/>
      <enumerator name='PK_ORDER_C' value='0'/>
      <enumerator name='PK_ORDER_FORTRAN' value='1'/>
    </enum-decl>
    <enum-decl name='pk_status' id='type-id-3'>
      <underlying-type type-id='type-id-2'/>
      <enumerator name='PK_OK' value='0'/>
      <enumerator name='PK_ERR_ARGUMENT' value='-1'/>
      <enumerator name='PK_ERR_OVERFLOW' value='-2'/>
      <enumerator name='PK_ERR_NO_MEMORY' value='-3'/>
      <enumerator name='PK_ERR_LIMIT' value='-4'/>
      <enumerator name='PK_ERR_UNSUPPORTED' value='-5'/>
      <enumerator name='PK_ERR_CORRUPT' value='-6'/>
      <enumerator name='PK_ERR_SYNTAX' value='-7'/>
      <enumerator name='PK_ERR_OPERATION' value='-8'/>
      <enumerator name='PK_ERR_DRIVER' value='-9'/>
      <enumerator name='PK_ERR_CAPTURE' value='-10'/>
      <enumerator name='PK_ERR_FABRIC' value='-11'/>
      <enumerator name='PK_ERR_TIMEOUT' value='-12'/>
      <enumerator name='PK_ERR_TRUNCATED' value='-13'/>
    </enum-decl>
    <type-decl name='long int' size-in-bits='64' id='type-id-4'/>
    <typedef-decl name='__int64_t' type-id='type-id-4' id='type-id-5'/>
    <typedef-decl name='int64_t' type-id='type-id-5' id='type-id-6'/>
    <typedef-decl name='pk_order' type-id='type-id-1' id='type-id-7'/>
    <typedef-decl name='pk_status' type-id='type-id-3' id='type-id-8'/>
    <typedef-decl name='pk_type' type-id='type-id-9' id='type-id-10'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='type-id-2'/>
    <qualified-type-def type-id='type-id-6' const='yes' id='type-id-11'/>
    <pointer-type-def type-id='type-id-11' size-in-bits='64' id='type-id-12'/>
    <qualified-type-def type-id='type-id-13' const='yes' id='type-id-9'/>
    <pointer-type-def type-id='type-id-10' size-in-bits='64' id='type-id-14'/>
    <qualified-type-def type-id='type-id-14' const='yes' id='type-id-15'/>
    <pointer-type-def type-id='type-id-15' size-in-bits='64' id='type-id-16'/>
    <pointer-type-def type-id='type-id-14' size-in-bits='64' id='type-id-17'/>
    <function-decl name='pk_type_contiguous' mangled-name='pk_type_contiguous' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_contiguous@@LIBPACK_0.1'>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-14' name='element'/>
      <parameter type-id='type-id-17' name='out'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='pk_type_vector' mangled-name='pk_type_vector' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_vector@@LIBPACK_0.1'>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-6' name='length'/>
      <parameter type-id='type-id-6' name='stride'/>
      <parameter type-id='type-id-14' name='element'/>
      <parameter type-id='type-id-17' name='out'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='pk_type_hvector' mangled-name='pk_type_hvector' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_hvector@@LIBPACK_0.1'>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-6' name='length'/>
      <parameter type-id='type-id-6' name='stride'/>
      <parameter type-id='type-id-14' name='element'/>
      <parameter type-id='type-id-17' name='out'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='pk_type_indexed' mangled-name='pk_type_indexed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_indexed@@LIBPACK_0.1'>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-12' name='lengths'/>
      <parameter type-id='type-id-12' name='displacements'/>
      <parameter type-id='type-id-14' name='element'/>
      <parameter type-id='type-id-17' name='out'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='pk_type_hindexed' mangled-name='pk_type_hindexed' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_hindexed@@LIBPACK_0.1'>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-12' name='lengths'/>
      <parameter type-id='type-id-12' name='displacements'/>
      <parameter type-id='type-id-14' name='element'/>
      <parameter type-id='type-id-17' name='out'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='pk_type_indexed_block' mangled-name='pk_type_indexed_block' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_indexed_block@@LIBPACK_0.1'>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-6' name='length'/>
      <parameter type-id='type-id-12' name='displacements'/>
      <parameter type-id='type-id-14' name='element'/>
      <parameter type-id='type-id-17' name='out'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='pk_type_hindexed_block' mangled-name='pk_type_hindexed_block' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_hindexed_block@@LIBPACK_0.1'>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-6' name='length'/>
      <parameter type-id='type-id-12' name='displacements'/>
      <parameter type-id='type-id-14' name='element'/>
      <parameter type-id='type-id-17' name='out'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='pk_type_struct' mangled-name='pk_type_struct' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_struct@@LIBPACK_0.1'>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-12' name='lengths'/>
      <parameter type-id='type-id-12' name='displacements'/>
      <parameter type-id='type-id-16' name='members'/>
      <parameter type-id='type-id-17' name='out'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='pk_type_subarray' mangled-name='pk_type_subarray' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_subarray@@LIBPACK_0.1'>
      <parameter type-id='type-id-6' name='ndims'/>
      <parameter type-id='type-id-12' name='sizes'/>
      <parameter type-id='type-id-12' name='subsizes'/>
      <parameter type-id='type-id-12' name='starts'/>
      <parameter type-id='type-id-7' name='order'/>
      <parameter type-id='type-id-14' name='element'/>
      <parameter type-id='type-id-17' name='out'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='pk_type_darray' mangled-name='pk_type_darray' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_darray@@LIBPACK_0.2'>
      <parameter type-id='type-id-6' name='size'/>
      <parameter type-id='type-id-6' name='rank'/>
      <parameter type-id='type-id-6' name='ndims'/>
      <parameter type-id='type-id-12' name='sizes'/>
      <parameter type-id='type-id-12' name='distributions'/>
      <parameter type-id='type-id-12' name='blocks'/>
      <parameter type-id='type-id-12' name='grid'/>
      <parameter type-id='type-id-7' name='order'/>
      <parameter type-id='type-id-14' name='element'/>
      <parameter type-id='type-id-17' name='out'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='pk_type_ndarray' mangled-name='pk_type_ndarray' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_ndarray@@LIBPACK_0.1'>
      <parameter type-id='type-id-6' name='ndims'/>
      <parameter type-id='type-id-12' name='shape'/>
      <parameter type-id='type-id-12' name='strides'/>
      <parameter type-id='type-id-14' name='element'/>
      <parameter type-id='type-id-17' name='out'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='pk_type_resized' mangled-name='pk_type_resized' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_resized@@LIBPACK_0.1'>
      <parameter type-id='type-id-14' name='element'/>
      <parameter type-id='type-id-6' name='lb'/>
      <parameter type-id='type-id-6' name='extent'/>
      <parameter type-id='type-id-17' name='out'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <class-decl name='pk_type_object' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-13'/>
  </abi-instr>
  <abi-instr address-size='64' path='inspect.c' language='LANG_C11'>
    <type-decl name='char' size-in-bits='8' id='type-id-18'/>
    <enum-decl name='pk_constructor' id='type-id-19'>
      <underlying-type type-id='type-id-2'/>
      <enumerator name='PK_CONSTRUCTOR_NONE' value='0'/>
      <enumerator name='PK_CONSTRUCTOR_CONTIGUOUS' value='1'/>
      <enumerator name='PK_CONSTRUCTOR_VECTOR' value='2'/>
      <enumerator name='PK_CONSTRUCTOR_HVECTOR' value='3'/>
      <enumerator name='PK_CONSTRUCTOR_INDEXED' value='4'/>
      <enumerator name='PK_CONSTRUCTOR_HINDEXED' value='5'/>
      <enumerator name='PK_CONSTRUCTOR_INDEXED_BLOCK' value='6'/>
      <enumerator name='PK_CONSTRUCTOR_HINDEXED_BLOCK' value='7'/>
      <enumerator name='PK_CONSTRUCTOR_STRUCT' value='8'/>
      <enumerator name='PK_CONSTRUCTOR_SUBARRAY' value='9'/>
      <enumerator name='PK_CONSTRUCTOR_NDARRAY' value='10'/>
      <enumerator name='PK_CONSTRUCTOR_RESIZED' value='11'/>
      <enumerator name='PK_CONSTRUCTOR_DARRAY' value='12'/>
    </enum-decl>
    <enum-decl name='pk_node_kind' id='type-id-20'>
      <underlying-type type-id='type-id-2'/>
      <enumerator name='PK_NODE_RUN' value='0'/>
      <enumerator name='PK_NODE_LOOP' value='1'/>
      <enumerator name='PK_NODE_LIST' value='2'/>
      <enumerator name='PK_NODE_RAGGED' value='3'/>
      <enumerator name='PK_NODE_SEQUENCE' value='4'/>
      <enumerator name='PK_NODE_OMITTED' value='5'/>
    </enum-decl>
    <enum-decl name='pk_regularity' id='type-id-21'>
      <underlying-type type-id='type-id-2'/>
      <enumerator name='PK_CONTIGUOUS' value='0'/>
      <enumerator name='PK_STRIDED' value='1'/>
      <enumerator name='PK_TRANSPOSED' value='2'/>
      <enumerator name='PK_IRREGULAR' value='3'/>
    </enum-decl>
    <type-decl name='int' size-in-bits='32' id='type-id-22'/>
    <class-decl name='pk_contents' size-in-bits='1408' is-struct='yes' visibility='default' id='type-id-23'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-24' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='constructor' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='96'>
        <var-decl name='order' type-id='type-id-7' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='name' type-id='type-id-26' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='length' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='stride' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='lb' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='extent' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='lengths' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='displacements' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='sizes' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='subsizes' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='starts' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='shape' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='strides' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='960'>
        <var-decl name='element' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1024'>
        <var-decl name='members' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1088'>
        <var-decl name='processes' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1152'>
        <var-decl name='rank' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1216'>
        <var-decl name='distributions' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1280'>
        <var-decl name='blocks' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1344'>
        <var-decl name='grid' type-id='type-id-12' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pk_plan_node' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-27'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='type-id-28' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='depth' type-id='type-id-22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='count' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='stride' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='pack_kernel' type-id='type-id-26' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='unpack_kernel' type-id='type-id-26' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pk_plan_summary' size-in-bits='384' is-struct='yes' visibility='default' id='type-id-29'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-24' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='runs' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='mean_run' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='regularity' type-id='type-id-30' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='inner_count' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='inner_stride' type-id='type-id-6' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='pk_constructor' type-id='type-id-19' id='type-id-25'/>
    <typedef-decl name='pk_contents' type-id='type-id-23' id='type-id-31'/>
    <typedef-decl name='pk_node_kind' type-id='type-id-20' id='type-id-28'/>
    <typedef-decl name='pk_plan_node' type-id='type-id-27' id='type-id-32'/>
    <typedef-decl name='pk_plan_summary' type-id='type-id-29' id='type-id-33'/>
    <typedef-decl name='pk_regularity' type-id='type-id-21' id='type-id-30'/>
    <typedef-decl name='size_t' type-id='type-id-34' id='type-id-24'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='type-id-34'/>
    <pointer-type-def type-id='type-id-18' size-in-bits='64' id='type-id-35'/>
    <qualified-type-def type-id='type-id-18' const='yes' id='type-id-36'/>
    <pointer-type-def type-id='type-id-36' size-in-bits='64' id='type-id-26'/>
    <pointer-type-def type-id='type-id-22' size-in-bits='64' id='type-id-37'/>
    <pointer-type-def type-id='type-id-31' size-in-bits='64' id='type-id-38'/>
    <pointer-type-def type-id='type-id-32' size-in-bits='64' id='type-id-39'/>
    <pointer-type-def type-id='type-id-33' size-in-bits='64' id='type-id-40'/>
    <function-decl name='pk_type_contents' mangled-name='pk_type_contents' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_contents@@LIBPACK_0.2'>
      <parameter type-id='type-id-14' name='type'/>
      <parameter type-id='type-id-38' name='out'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='pk_type_summarize' mangled-name='pk_type_summarize' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_summarize@@LIBPACK_0.2'>
      <parameter type-id='type-id-14' name='type'/>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-40' name='out'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='pk_type_plan' mangled-name='pk_type_plan' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_plan@@LIBPACK_0.2'>
      <parameter type-id='type-id-14' name='type'/>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-39' name='nodes'/>
      <parameter type-id='type-id-6' name='room'/>
      <return type-id='type-id-6'/>
    </function-decl>
    <function-decl name='pk_type_explain' mangled-name='pk_type_explain' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_explain@@LIBPACK_0.1'>
      <parameter type-id='type-id-14' name='type'/>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-35' name='text'/>
      <parameter type-id='type-id-6' name='room'/>
      <return type-id='type-id-6'/>
    </function-decl>
    <function-decl name='pk_type_prove_disjoint' mangled-name='pk_type_prove_disjoint' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_prove_disjoint@@LIBPACK_0.1'>
      <parameter type-id='type-id-14' name='type'/>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-37' name='is_proved'/>
      <return type-id='type-id-8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='iov.c' language='LANG_C11'>
    <class-decl name='iovec' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-41'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='iov_base' type-id='type-id-42' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='iov_len' type-id='type-id-24' visibility='default'/>
      </data-member>
    </class-decl>
    <pointer-type-def type-id='type-id-6' size-in-bits='64' id='type-id-43'/>
    <pointer-type-def type-id='type-id-41' size-in-bits='64' id='type-id-44'/>
    <pointer-type-def type-id='type-id-45' size-in-bits='64' id='type-id-42'/>
    <type-decl name='void' id='type-id-45'/>
    <function-decl name='pk_iov_count' mangled-name='pk_iov_count' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_iov_count@@LIBPACK_0.1'>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-14' name='type'/>
      <return type-id='type-id-6'/>
    </function-decl>
    <function-decl name='pk_iov_entry_at' mangled-name='pk_iov_entry_at' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_iov_entry_at@@LIBPACK_0.1'>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-14' name='type'/>
      <parameter type-id='type-id-6' name='offset'/>
      <return type-id='type-id-6'/>
    </function-decl>
    <function-decl name='pk_iov_offset_of' mangled-name='pk_iov_offset_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_iov_offset_of@@LIBPACK_0.1'>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-14' name='type'/>
      <parameter type-id='type-id-6' name='entry'/>
      <return type-id='type-id-6'/>
    </function-decl>
    <function-decl name='pk_iov' mangled-name='pk_iov' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_iov@@LIBPACK_0.1'>
      <parameter type-id='type-id-42' name='base'/>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-14' name='type'/>
      <parameter type-id='type-id-6' name='offset'/>
      <parameter type-id='type-id-6' name='bytes'/>
      <parameter type-id='type-id-44' name='entries'/>
      <parameter type-id='type-id-6' name='room'/>
      <parameter type-id='type-id-43' name='actual'/>
      <return type-id='type-id-6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='pack.c' language='LANG_C11'>
    <enum-decl name='pk_memory_kind' id='type-id-46'>
      <underlying-type type-id='type-id-2'/>
      <enumerator name='PK_MEMORY_ANY' value='0'/>
      <enumerator name='PK_MEMORY_HOST' value='1'/>
      <enumerator name='PK_MEMORY_PINNED' value='2'/>
      <enumerator name='PK_MEMORY_MANAGED' value='3'/>
      <enumerator name='PK_MEMORY_DEVICE' value='4'/>
    </enum-decl>
    <enum-decl name='pk_op' id='type-id-47'>
      <underlying-type type-id='type-id-2'/>
      <enumerator name='PK_REPLACE' value='0'/>
      <enumerator name='PK_SUM' value='1'/>
      <enumerator name='PK_PROD' value='2'/>
      <enumerator name='PK_MIN' value='3'/>
      <enumerator name='PK_MAX' value='4'/>
      <enumerator name='PK_LAND' value='5'/>
      <enumerator name='PK_LOR' value='6'/>
      <enumerator name='PK_LXOR' value='7'/>
      <enumerator name='PK_BAND' value='8'/>
      <enumerator name='PK_BOR' value='9'/>
      <enumerator name='PK_BXOR' value='10'/>
      <enumerator name='PK_MINLOC' value='11'/>
      <enumerator name='PK_MAXLOC' value='12'/>
    </enum-decl>
    <class-decl name='pk_memory' size-in-bits='64' is-struct='yes' visibility='default' id='type-id-48'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='kind' type-id='type-id-49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='device' type-id='type-id-22' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pk_options' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-50'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-24' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='flags' type-id='type-id-51' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='op' type-id='type-id-52' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='160'>
        <var-decl name='threads' type-id='type-id-22' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='from' type-id='type-id-53' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='to' type-id='type-id-53' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint64_t' type-id='type-id-34' id='type-id-54'/>
    <typedef-decl name='pk_memory' type-id='type-id-48' id='type-id-53'/>
    <typedef-decl name='pk_memory_kind' type-id='type-id-46' id='type-id-49'/>
    <typedef-decl name='pk_op' type-id='type-id-47' id='type-id-52'/>
    <typedef-decl name='pk_options' type-id='type-id-50' id='type-id-55'/>
    <typedef-decl name='pk_request' type-id='type-id-56' id='type-id-57'/>
    <typedef-decl name='uint64_t' type-id='type-id-54' id='type-id-51'/>
    <qualified-type-def type-id='type-id-55' const='yes' id='type-id-58'/>
    <pointer-type-def type-id='type-id-58' size-in-bits='64' id='type-id-59'/>
    <qualified-type-def type-id='type-id-59' volatile='yes' id='type-id-60'/>
    <qualified-type-def type-id='type-id-43' volatile='yes' id='type-id-61'/>
    <pointer-type-def type-id='type-id-57' size-in-bits='64' id='type-id-62'/>
    <pointer-type-def type-id='type-id-62' size-in-bits='64' id='type-id-63'/>
    <qualified-type-def type-id='type-id-63' volatile='yes' id='type-id-64'/>
    <class-decl name='pk_request' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-56'/>
    <function-decl name='pk_pack' mangled-name='pk_pack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_pack@@LIBPACK_0.1'>
      <parameter type-id='type-id-42' name='from'/>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-14' name='type'/>
      <parameter type-id='type-id-6' name='offset'/>
      <parameter type-id='type-id-42' name='packed'/>
      <parameter type-id='type-id-6' name='room'/>
      <return type-id='type-id-6'/>
    </function-decl>
    <function-decl name='pk_unpack' mangled-name='pk_unpack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_unpack@@LIBPACK_0.1'>
      <parameter type-id='type-id-42' name='packed'/>
      <parameter type-id='type-id-6' name='bytes'/>
      <parameter type-id='type-id-42' name='to'/>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-14' name='type'/>
      <parameter type-id='type-id-6' name='offset'/>
      <return type-id='type-id-6'/>
    </function-decl>
    <function-decl name='pk_ipack' mangled-name='pk_ipack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_ipack@@LIBPACK_0.1'>
      <parameter type-id='type-id-42' name='from'/>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-14' name='type'/>
      <parameter type-id='type-id-6' name='offset'/>
      <parameter type-id='type-id-42' name='packed'/>
      <parameter type-id='type-id-6' name='room'/>
      <parameter type-id='type-id-60' name='options'/>
      <parameter type-id='type-id-61' name='actual'/>
      <parameter type-id='type-id-64' name='request'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='pk_iunpack' mangled-name='pk_iunpack' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_iunpack@@LIBPACK_0.1'>
      <parameter type-id='type-id-42' name='packed'/>
      <parameter type-id='type-id-6' name='bytes'/>
      <parameter type-id='type-id-42' name='to'/>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-14' name='type'/>
      <parameter type-id='type-id-6' name='offset'/>
      <parameter type-id='type-id-60' name='options'/>
      <parameter type-id='type-id-61' name='actual'/>
      <parameter type-id='type-id-64' name='request'/>
      <return type-id='type-id-8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='prepare.c' language='LANG_C11'>
    <function-decl name='pk_type_prepare' mangled-name='pk_type_prepare' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_prepare@@LIBPACK_0.1'>
      <parameter type-id='type-id-14' name='type'/>
      <parameter type-id='type-id-59' name='options'/>
      <return type-id='type-id-8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='queries.c' language='LANG_C11'>
    <enum-decl name='pk_gpu_state' id='type-id-65'>
      <underlying-type type-id='type-id-2'/>
      <enumerator name='PK_GPU_NOT_BUILT' value='0'/>
      <enumerator name='PK_GPU_NO_DRIVER' value='1'/>
      <enumerator name='PK_GPU_DRIVER_LOADED' value='2'/>
    </enum-decl>
    <typedef-decl name='pk_gpu_state' type-id='type-id-65' id='type-id-66'/>
    <pointer-type-def type-id='type-id-53' size-in-bits='64' id='type-id-67'/>
    <function-decl name='pk_version' mangled-name='pk_version' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_version@@LIBPACK_0.1'>
      <return type-id='type-id-22'/>
    </function-decl>
    <function-decl name='pk_isa' mangled-name='pk_isa' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_isa@@LIBPACK_0.1'>
      <return type-id='type-id-26'/>
    </function-decl>
    <function-decl name='pk_gpu' mangled-name='pk_gpu' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_gpu@@LIBPACK_0.1'>
      <return type-id='type-id-66'/>
    </function-decl>
    <function-decl name='pk_memory_of' mangled-name='pk_memory_of' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_memory_of@@LIBPACK_0.1'>
      <parameter type-id='type-id-42' name='base'/>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-14' name='type'/>
      <parameter type-id='type-id-67' name='out'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='pk_type_size' mangled-name='pk_type_size' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_size@@LIBPACK_0.1'>
      <parameter type-id='type-id-14' name='type'/>
      <return type-id='type-id-6'/>
    </function-decl>
    <function-decl name='pk_type_extent' mangled-name='pk_type_extent' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_extent@@LIBPACK_0.1'>
      <parameter type-id='type-id-14' name='type'/>
      <parameter type-id='type-id-43' name='lb'/>
      <parameter type-id='type-id-43' name='extent'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='pk_type_true_extent' mangled-name='pk_type_true_extent' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_true_extent@@LIBPACK_0.1'>
      <parameter type-id='type-id-14' name='type'/>
      <parameter type-id='type-id-43' name='true_lb'/>
      <parameter type-id='type-id-43' name='true_extent'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='pk_type_element_start' mangled-name='pk_type_element_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_element_start@@LIBPACK_0.1'>
      <parameter type-id='type-id-14' name='type'/>
      <parameter type-id='type-id-6' name='offset'/>
      <return type-id='type-id-6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='request.c' language='LANG_C11'>
    <function-decl name='pk_test' mangled-name='pk_test' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_test@@LIBPACK_0.1'>
      <parameter type-id='type-id-63' name='request'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='pk_wait' mangled-name='pk_wait' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_wait@@LIBPACK_0.1'>
      <parameter type-id='type-id-63' name='request'/>
      <return type-id='type-id-8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='start.c' language='LANG_C11'>
    <class-decl name='pk_job' size-in-bits='512' is-struct='yes' visibility='default' id='type-id-68'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='from' type-id='type-id-42' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='from_count' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='from_type' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='from_offset' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='to' type-id='type-id-42' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='to_count' type-id='type-id-6' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='to_type' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='to_offset' type-id='type-id-6' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='pk_job' type-id='type-id-68' id='type-id-69'/>
    <qualified-type-def type-id='type-id-69' const='yes' id='type-id-70'/>
    <pointer-type-def type-id='type-id-70' size-in-bits='64' id='type-id-71'/>
    <class-decl name='pk_request' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-72'/>
    <function-decl name='pk_start' mangled-name='pk_start' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_start@@LIBPACK_0.1'>
      <parameter type-id='type-id-71' name='jobs'/>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-59' name='options'/>
      <parameter type-id='type-id-43' name='actuals'/>
      <parameter type-id='type-id-63' name='request'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='pk_enqueue' mangled-name='pk_enqueue' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_enqueue@@LIBPACK_0.1'>
      <parameter type-id='type-id-71' name='jobs'/>
      <parameter type-id='type-id-6' name='count'/>
      <parameter type-id='type-id-59' name='options'/>
      <parameter type-id='type-id-43' name='actuals'/>
      <parameter type-id='type-id-42' name='stream'/>
      <return type-id='type-id-8'/>
    </function-decl>
    <function-decl name='pk_copy' mangled-name='pk_copy' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_copy@@LIBPACK_0.1'>
      <parameter type-id='type-id-42' name='from'/>
      <parameter type-id='type-id-6' name='from_count'/>
      <parameter type-id='type-id-14' name='from_type'/>
      <parameter type-id='type-id-42' name='to'/>
      <parameter type-id='type-id-6' name='to_count'/>
      <parameter type-id='type-id-14' name='to_type'/>
      <return type-id='type-id-6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='team.c' language='LANG_C11'>
    <class-decl name='pk_team' size-in-bits='512' is-struct='yes' visibility='default' id='type-id-73'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='state' type-id='type-id-74' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='pk_team' type-id='type-id-73' id='type-id-75'/>
    <array-type-def dimensions='1' type-id='type-id-51' size-in-bits='512' id='type-id-74'>
      <subrange length='8' type-id='type-id-34' id='type-id-76'/>
    </array-type-def>
    <qualified-type-def type-id='type-id-75' const='yes' id='type-id-77'/>
    <pointer-type-def type-id='type-id-77' size-in-bits='64' id='type-id-78'/>
    <pointer-type-def type-id='type-id-75' size-in-bits='64' id='type-id-79'/>
    <function-decl name='pk_cooperate' mangled-name='pk_cooperate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_cooperate@@LIBPACK_0.1'>
      <parameter type-id='type-id-71' name='job'/>
      <parameter type-id='type-id-59' name='options'/>
      <parameter type-id='type-id-79' name='team'/>
      <return type-id='type-id-6'/>
    </function-decl>
    <function-decl name='pk_team_left' mangled-name='pk_team_left' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_team_left@@LIBPACK_0.1'>
      <parameter type-id='type-id-78' name='team'/>
      <return type-id='type-id-6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='error.c' language='LANG_C11'>
    <function-decl name='pk_last_error' mangled-name='pk_last_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_last_error@@LIBPACK_0.1'>
      <return type-id='type-id-26'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='describe.c' language='LANG_C11'>
    <function-decl name='pk_type_describe' mangled-name='pk_type_describe' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_describe@@LIBPACK_0.1'>
      <parameter type-id='type-id-14' name='type'/>
      <parameter type-id='type-id-35' name='text'/>
      <parameter type-id='type-id-6' name='room'/>
      <return type-id='type-id-6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='deserialize.c' language='LANG_C11'>
    <function-decl name='pk_type_deserialize' mangled-name='pk_type_deserialize' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_deserialize@@LIBPACK_0.1'>
      <parameter type-id='type-id-42' name='blob'/>
      <parameter type-id='type-id-6' name='bytes'/>
      <parameter type-id='type-id-17' name='out'/>
      <return type-id='type-id-8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='parse.c' language='LANG_C11'>
    <function-decl name='pk_type_parse' mangled-name='pk_type_parse' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_parse@@LIBPACK_0.1'>
      <parameter type-id='type-id-26' name='text'/>
      <parameter type-id='type-id-6' name='length'/>
      <parameter type-id='type-id-17' name='out'/>
      <return type-id='type-id-8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='serialize.c' language='LANG_C11'>
    <function-decl name='pk_type_serialize' mangled-name='pk_type_serialize' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_serialize@@LIBPACK_0.1'>
      <parameter type-id='type-id-14' name='type'/>
      <parameter type-id='type-id-42' name='blob'/>
      <parameter type-id='type-id-6' name='room'/>
      <return type-id='type-id-6'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='type.c' language='LANG_C11'>
    <function-decl name='pk_type_ref' mangled-name='pk_type_ref' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_ref@@LIBPACK_0.1'>
      <parameter type-id='type-id-14' name='type'/>
      <return type-id='type-id-14'/>
    </function-decl>
    <function-decl name='pk_type_unref' mangled-name='pk_type_unref' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_type_unref@@LIBPACK_0.1'>
      <parameter type-id='type-id-14' name='type'/>
      <return type-id='type-id-45'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
