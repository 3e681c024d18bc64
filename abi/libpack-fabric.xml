<abi-corpus version='2.1' architecture='elf-amd-x86_64' soname='libpack-fabric.so.0'>
  <elf-function-symbols>
    <elf-symbol name='pk_fabric_accept' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_allgather' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_allocate' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_attach' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_await' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_barrier' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_close' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_compare_swap' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_deliver' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_expose' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_find' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_get' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_join' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_last_error' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_open' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_peek' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_progress' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_provider' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_put' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_put_notify' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_receive' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_release' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_segment_bytes' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_segment_memory' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_send' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_test' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
    <elf-symbol name='pk_fabric_wait' version='LIBPACK_FABRIC_0.1' is-default-version='yes' type='func-type' binding='global-binding' visibility='default-visibility' is-defined='yes'/>
  </elf-function-symbols>
  <abi-instr address-size='64' path='atomic.c' language='LANG_C11'>
    <enum-decl name='pk_status' id='type-id-1'>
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
    <type-decl name='int' size-in-bits='32' id='type-id-3'/>
    <type-decl name='long int' size-in-bits='64' id='type-id-4'/>
    <typedef-decl name='__int64_t' type-id='type-id-4' id='type-id-5'/>
    <typedef-decl name='__uint64_t' type-id='type-id-6' id='type-id-7'/>
    <typedef-decl name='int64_t' type-id='type-id-5' id='type-id-8'/>
    <typedef-decl name='pk_fabric_segment' type-id='type-id-9' id='type-id-10'/>
    <typedef-decl name='pk_status' type-id='type-id-1' id='type-id-11'/>
    <typedef-decl name='uint64_t' type-id='type-id-7' id='type-id-12'/>
    <type-decl name='unnamed-enum-underlying-type-32' is-anonymous='yes' size-in-bits='32' alignment-in-bits='32' id='type-id-2'/>
    <type-decl name='unsigned long int' size-in-bits='64' id='type-id-6'/>
    <qualified-type-def type-id='type-id-10' const='yes' id='type-id-13'/>
    <pointer-type-def type-id='type-id-13' size-in-bits='64' id='type-id-14'/>
    <pointer-type-def type-id='type-id-12' size-in-bits='64' id='type-id-15'/>
    <function-decl name='pk_fabric_compare_swap' mangled-name='pk_fabric_compare_swap' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_compare_swap@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-14' name='segment'/>
      <parameter type-id='type-id-3' name='rank'/>
      <parameter type-id='type-id-8' name='offset'/>
      <parameter type-id='type-id-12' name='expected'/>
      <parameter type-id='type-id-12' name='desired'/>
      <parameter type-id='type-id-15' name='found'/>
      <return type-id='type-id-11'/>
    </function-decl>
    <class-decl name='pk_fabric_segment' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-9'/>
  </abi-instr>
  <abi-instr address-size='64' path='attach.c' language='LANG_C11'>
    <type-decl name='bool' size-in-bits='8' id='type-id-16'/>
    <type-decl name='char' size-in-bits='8' id='type-id-17'/>
    <array-type-def dimensions='1' type-id='type-id-17' size-in-bits='3200' id='type-id-18'>
      <subrange length='400' type-id='type-id-6' id='type-id-19'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-17' size-in-bits='512' id='type-id-20'>
      <subrange length='64' type-id='type-id-6' id='type-id-21'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-22' size-in-bits='65536' id='type-id-23'>
      <subrange length='1024' type-id='type-id-6' id='type-id-24'/>
    </array-type-def>
    <type-decl name='double' size-in-bits='64' id='type-id-25'/>
    <array-type-def dimensions='1' type-id='type-id-8' size-in-bits='128' id='type-id-26'>
      <subrange length='2' type-id='type-id-6' id='type-id-27'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-3' size-in-bits='64' id='type-id-28'>
      <subrange length='2' type-id='type-id-6' id='type-id-27'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-29' size-in-bits='infinite' id='type-id-30'>
      <subrange length='infinite' type-id='type-id-6' id='type-id-31'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-32' size-in-bits='512' id='type-id-33'>
      <subrange length='8' type-id='type-id-6' id='type-id-34'/>
    </array-type-def>
    <array-type-def dimensions='1' type-id='type-id-35' size-in-bits='384' id='type-id-36'>
      <subrange length='2' type-id='type-id-6' id='type-id-27'/>
    </array-type-def>
    <class-decl name='pk_fabric' size-in-bits='106432' is-struct='yes' visibility='default' id='type-id-37'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='endpoint' type-id='type-id-38' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='traits' type-id='type-id-39' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1728'>
        <var-decl name='timeout' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1792'>
        <var-decl name='chunk_bytes' type-id='type-id-8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='1856'>
        <var-decl name='operations' type-id='type-id-40' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2048'>
        <var-decl name='eager_buffers' type-id='type-id-40' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2240'>
        <var-decl name='chunk_buffers' type-id='type-id-40' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2432'>
        <var-decl name='peers' type-id='type-id-41' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2496'>
        <var-decl name='receives' type-id='type-id-42' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2688'>
        <var-decl name='backlogs' type-id='type-id-43' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='2752'>
        <var-decl name='quotas' type-id='type-id-36' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3136'>
        <var-decl name='posted' type-id='type-id-8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3200'>
        <var-decl name='is_closing' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3232'>
        <var-decl name='watched' type-id='type-id-44' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3296'>
        <var-decl name='has_progressed' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3328'>
        <var-decl name='preposted' type-id='type-id-33' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3840'>
        <var-decl name='next_preposted' type-id='type-id-3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='3904'>
        <var-decl name='expected' type-id='type-id-45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4032'>
        <var-decl name='unexpected' type-id='type-id-46' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4160'>
        <var-decl name='free_requests' type-id='type-id-45' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4288'>
        <var-decl name='requests' type-id='type-id-47' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4352'>
        <var-decl name='request_count' type-id='type-id-48' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4416'>
        <var-decl name='segments' type-id='type-id-49' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4480'>
        <var-decl name='segments_made' type-id='type-id-8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4544'>
        <var-decl name='last_key' type-id='type-id-12' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='4608'>
        <var-decl name='notices' type-id='type-id-50' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='37376'>
        <var-decl name='notifiers' type-id='type-id-23' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='102912'>
        <var-decl name='broken' type-id='type-id-11' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='102944'>
        <var-decl name='cause' type-id='type-id-18' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='106176'>
        <var-decl name='abandoned' type-id='type-id-51' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pk_fabric_endpoint' size-in-bits='768' is-struct='yes' visibility='default' id='type-id-52'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-53' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='448'>
        <var-decl name='rank' type-id='type-id-3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='480'>
        <var-decl name='ranks' type-id='type-id-3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='addresses' type-id='type-id-54' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='576'>
        <var-decl name='channel' type-id='type-id-3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='foreign' type-id='type-id-55' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='context' type-id='type-id-51' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pk_fabric_options' size-in-bits='448' is-struct='yes' visibility='default' id='type-id-56'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='size' type-id='type-id-53' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='timeout_seconds' type-id='type-id-25' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='chunk_bytes' type-id='type-id-8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='provider' type-id='type-id-57' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='node' type-id='type-id-57' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='320'>
        <var-decl name='fabric' type-id='type-id-57' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='384'>
        <var-decl name='domain' type-id='type-id-57' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pkf_backlog' size-in-bits='192' is-struct='yes' visibility='default' id='type-id-42'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='first' type-id='type-id-32' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='last' type-id='type-id-32' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='next' type-id='type-id-43' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pkf_peer' size-in-bits='256' is-struct='yes' visibility='default' id='type-id-58'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='backlog' type-id='type-id-42' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='chunks' type-id='type-id-28' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pkf_quota' size-in-bits='192' is-struct='yes' visibility='default' id='type-id-35'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='used' type-id='type-id-3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='stalled' type-id='type-id-45' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pkf_ranks' size-in-bits='64' is-struct='yes' visibility='default' id='type-id-44'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='first' type-id='type-id-3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='32'>
        <var-decl name='count' type-id='type-id-3' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pkf_requests' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-45'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='tqh_first' type-id='type-id-59' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tqh_last' type-id='type-id-60' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pkf_traits' size-in-bits='960' is-struct='yes' visibility='default' id='type-id-39'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='name' type-id='type-id-20' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='512'>
        <var-decl name='iov_limit' type-id='type-id-26' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='640'>
        <var-decl name='remote_iov_limit' type-id='type-id-8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='704'>
        <var-decl name='max_message' type-id='type-id-8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='768'>
        <var-decl name='max_chunks' type-id='type-id-8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='832'>
        <var-decl name='iov_threshold' type-id='type-id-8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='896'>
        <var-decl name='needs_local_mr' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='904'>
        <var-decl name='uses_virt_addr' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='912'>
        <var-decl name='has_rma' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='920'>
        <var-decl name='has_cq_data' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='928'>
        <var-decl name='has_swap' type-id='type-id-16' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='936'>
        <var-decl name='cancels_silently' type-id='type-id-16' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='pkf_unexpected' size-in-bits='128' is-struct='yes' visibility='default' id='type-id-61'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='link' type-id='type-id-62' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='header' type-id='type-id-30' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__1' size-in-bits='128' is-struct='yes' is-anonymous='yes' visibility='default' id='type-id-62'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='tqe_next' type-id='type-id-63' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tqe_prev' type-id='type-id-64' visibility='default'/>
      </data-member>
    </class-decl>
    <class-decl name='__anonymous_struct__' size-in-bits='128' is-struct='yes' is-anonymous='yes' visibility='default' id='type-id-46'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='tqh_first' type-id='type-id-63' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='tqh_last' type-id='type-id-64' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='__uint32_t' type-id='type-id-65' id='type-id-66'/>
    <typedef-decl name='fi_addr_t' type-id='type-id-12' id='type-id-67'/>
    <typedef-decl name='pk_fabric' type-id='type-id-37' id='type-id-68'/>
    <typedef-decl name='pk_fabric_endpoint' type-id='type-id-52' id='type-id-38'/>
    <typedef-decl name='pk_fabric_options' type-id='type-id-56' id='type-id-69'/>
    <typedef-decl name='pk_fabric_request' type-id='type-id-70' id='type-id-71'/>
    <typedef-decl name='size_t' type-id='type-id-6' id='type-id-53'/>
    <typedef-decl name='uint32_t' type-id='type-id-66' id='type-id-48'/>
    <array-type-def dimensions='1' type-id='type-id-48' size-in-bits='32768' id='type-id-50'>
      <subrange length='1024' type-id='type-id-6' id='type-id-24'/>
    </array-type-def>
    <type-decl name='unsigned int' size-in-bits='32' id='type-id-65'/>
    <qualified-type-def type-id='type-id-17' const='yes' id='type-id-72'/>
    <pointer-type-def type-id='type-id-72' size-in-bits='64' id='type-id-57'/>
    <qualified-type-def type-id='type-id-67' const='yes' id='type-id-73'/>
    <pointer-type-def type-id='type-id-73' size-in-bits='64' id='type-id-54'/>
    <qualified-type-def type-id='type-id-68' const='yes' id='type-id-74'/>
    <pointer-type-def type-id='type-id-74' size-in-bits='64' id='type-id-75'/>
    <qualified-type-def type-id='type-id-38' const='yes' id='type-id-76'/>
    <pointer-type-def type-id='type-id-76' size-in-bits='64' id='type-id-77'/>
    <qualified-type-def type-id='type-id-69' const='yes' id='type-id-78'/>
    <pointer-type-def type-id='type-id-78' size-in-bits='64' id='type-id-79'/>
    <qualified-type-def type-id='type-id-71' const='yes' id='type-id-80'/>
    <pointer-type-def type-id='type-id-80' size-in-bits='64' id='type-id-22'/>
    <pointer-type-def type-id='type-id-68' size-in-bits='64' id='type-id-81'/>
    <pointer-type-def type-id='type-id-81' size-in-bits='64' id='type-id-82'/>
    <pointer-type-def type-id='type-id-70' size-in-bits='64' id='type-id-59'/>
    <pointer-type-def type-id='type-id-71' size-in-bits='64' id='type-id-83'/>
    <pointer-type-def type-id='type-id-59' size-in-bits='64' id='type-id-60'/>
    <pointer-type-def type-id='type-id-83' size-in-bits='64' id='type-id-47'/>
    <pointer-type-def type-id='type-id-10' size-in-bits='64' id='type-id-49'/>
    <pointer-type-def type-id='type-id-42' size-in-bits='64' id='type-id-43'/>
    <pointer-type-def type-id='type-id-84' size-in-bits='64' id='type-id-32'/>
    <pointer-type-def type-id='type-id-58' size-in-bits='64' id='type-id-41'/>
    <pointer-type-def type-id='type-id-61' size-in-bits='64' id='type-id-63'/>
    <pointer-type-def type-id='type-id-63' size-in-bits='64' id='type-id-64'/>
    <pointer-type-def type-id='type-id-85' size-in-bits='64' id='type-id-55'/>
    <pointer-type-def type-id='type-id-86' size-in-bits='64' id='type-id-51'/>
    <type-decl name='void' id='type-id-86'/>
    <function-decl name='pk_fabric_provider' mangled-name='pk_fabric_provider' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_provider@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-75' name='fabric'/>
      <return type-id='type-id-57'/>
    </function-decl>
    <function-decl name='pk_fabric_attach' mangled-name='pk_fabric_attach' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_attach@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-77' name='endpoint'/>
      <parameter type-id='type-id-79' name='options'/>
      <parameter type-id='type-id-82' name='out'/>
      <return type-id='type-id-11'/>
    </function-decl>
    <function-decl name='pk_fabric_close' mangled-name='pk_fabric_close' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_close@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-81' name='fabric'/>
      <return type-id='type-id-11'/>
    </function-decl>
    <class-decl name='pkf_operation' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-84'/>
    <class-decl name='pkf_pool' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-40'/>
    <class-decl name='pk_fabric_request' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-70'/>
    <class-decl name='pkf_header' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-29'/>
    <function-type size-in-bits='64' id='type-id-85'>
      <parameter type-id='type-id-51'/>
      <return type-id='type-id-86'/>
    </function-type>
  </abi-instr>
  <abi-instr address-size='64' path='collective.c' language='LANG_C11'>
    <class-decl name='pk_fabric_segment' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-87'/>
    <function-decl name='pk_fabric_allgather' mangled-name='pk_fabric_allgather' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_allgather@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-81' name='fabric'/>
      <parameter type-id='type-id-51' name='own'/>
      <parameter type-id='type-id-8' name='bytes'/>
      <parameter type-id='type-id-51' name='all'/>
      <return type-id='type-id-11'/>
    </function-decl>
    <function-decl name='pk_fabric_barrier' mangled-name='pk_fabric_barrier' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_barrier@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-81' name='fabric'/>
      <return type-id='type-id-11'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='error.c' language='LANG_C11'>
    <function-decl name='pk_fabric_last_error' mangled-name='pk_fabric_last_error' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_last_error@@LIBPACK_FABRIC_0.1'>
      <return type-id='type-id-57'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='match.c' language='LANG_C11'>
    <enum-decl name='pk_fabric_method' id='type-id-88'>
      <underlying-type type-id='type-id-2'/>
      <enumerator name='PK_FABRIC_AUTO' value='0'/>
      <enumerator name='PK_FABRIC_PACK' value='1'/>
      <enumerator name='PK_FABRIC_IOV' value='2'/>
    </enum-decl>
    <class-decl name='pk_fabric_envelope' size-in-bits='192' is-struct='yes' visibility='default' id='type-id-89'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='tag' type-id='type-id-8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='bytes' type-id='type-id-8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='source' type-id='type-id-3' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='pk_fabric_envelope' type-id='type-id-89' id='type-id-90'/>
    <typedef-decl name='pk_fabric_method' type-id='type-id-88' id='type-id-91'/>
    <typedef-decl name='pk_type' type-id='type-id-92' id='type-id-93'/>
    <qualified-type-def type-id='type-id-94' const='yes' id='type-id-92'/>
    <pointer-type-def type-id='type-id-90' size-in-bits='64' id='type-id-95'/>
    <pointer-type-def type-id='type-id-93' size-in-bits='64' id='type-id-96'/>
    <class-decl name='pk_type_object' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-94'/>
    <function-decl name='pk_fabric_receive' mangled-name='pk_fabric_receive' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_receive@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-81' name='fabric'/>
      <parameter type-id='type-id-51' name='to'/>
      <parameter type-id='type-id-8' name='count'/>
      <parameter type-id='type-id-96' name='type'/>
      <parameter type-id='type-id-3' name='source'/>
      <parameter type-id='type-id-8' name='tag'/>
      <parameter type-id='type-id-91' name='method'/>
      <parameter type-id='type-id-47' name='request'/>
      <return type-id='type-id-11'/>
    </function-decl>
    <function-decl name='pk_fabric_peek' mangled-name='pk_fabric_peek' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_peek@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-81' name='fabric'/>
      <parameter type-id='type-id-3' name='source'/>
      <parameter type-id='type-id-8' name='tag'/>
      <parameter type-id='type-id-95' name='envelope'/>
      <parameter type-id='type-id-47' name='claim'/>
      <return type-id='type-id-3'/>
    </function-decl>
    <function-decl name='pk_fabric_accept' mangled-name='pk_fabric_accept' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_accept@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-83' name='claim'/>
      <parameter type-id='type-id-51' name='to'/>
      <parameter type-id='type-id-8' name='count'/>
      <parameter type-id='type-id-96' name='type'/>
      <parameter type-id='type-id-91' name='method'/>
      <return type-id='type-id-11'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='open.c' language='LANG_C11'>
    <class-decl name='pk_fabric_address' size-in-bits='2048' is-struct='yes' visibility='default' id='type-id-97'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='bytes' type-id='type-id-98' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='pk_fabric_address' type-id='type-id-97' id='type-id-99'/>
    <type-decl name='unsigned char' size-in-bits='8' id='type-id-100'/>
    <array-type-def dimensions='1' type-id='type-id-100' size-in-bits='2048' id='type-id-98'>
      <subrange length='256' type-id='type-id-6' id='type-id-101'/>
    </array-type-def>
    <qualified-type-def type-id='type-id-99' const='yes' id='type-id-102'/>
    <pointer-type-def type-id='type-id-102' size-in-bits='64' id='type-id-103'/>
    <pointer-type-def type-id='type-id-99' size-in-bits='64' id='type-id-104'/>
    <class-decl name='pk_fabric_request' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-105'/>
    <class-decl name='pk_fabric_segment' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-106'/>
    <class-decl name='pkf_operation' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-107'/>
    <function-decl name='pk_fabric_find' mangled-name='pk_fabric_find' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_find@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-79' name='options'/>
      <return type-id='type-id-11'/>
    </function-decl>
    <function-decl name='pk_fabric_open' mangled-name='pk_fabric_open' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_open@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-79' name='options'/>
      <parameter type-id='type-id-104' name='own'/>
      <parameter type-id='type-id-82' name='out'/>
      <return type-id='type-id-11'/>
    </function-decl>
    <function-decl name='pk_fabric_join' mangled-name='pk_fabric_join' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_join@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-81' name='fabric'/>
      <parameter type-id='type-id-3' name='rank'/>
      <parameter type-id='type-id-3' name='ranks'/>
      <parameter type-id='type-id-103' name='all'/>
      <return type-id='type-id-11'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='operation.c' language='LANG_C11'>
    <class-decl name='pk_fabric_request' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-108'/>
    <class-decl name='pk_fabric_segment' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-109'/>
    <function-decl name='pk_fabric_deliver' mangled-name='pk_fabric_deliver' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_deliver@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-81' name='fabric'/>
      <return type-id='type-id-3'/>
    </function-decl>
    <function-decl name='pk_fabric_progress' mangled-name='pk_fabric_progress' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_progress@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-81' name='fabric'/>
      <return type-id='type-id-11'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='request.c' language='LANG_C11'>
    <function-decl name='pk_fabric_test' mangled-name='pk_fabric_test' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_test@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-47' name='request'/>
      <parameter type-id='type-id-95' name='envelope'/>
      <return type-id='type-id-11'/>
    </function-decl>
    <function-decl name='pk_fabric_wait' mangled-name='pk_fabric_wait' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_wait@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-47' name='request'/>
      <parameter type-id='type-id-95' name='envelope'/>
      <return type-id='type-id-11'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='rma.c' language='LANG_C11'>
    <class-decl name='pk_fabric_target' size-in-bits='320' is-struct='yes' visibility='default' id='type-id-110'>
      <data-member access='public' layout-offset-in-bits='0'>
        <var-decl name='segment' type-id='type-id-14' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='64'>
        <var-decl name='rank' type-id='type-id-3' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='128'>
        <var-decl name='offset' type-id='type-id-8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='192'>
        <var-decl name='count' type-id='type-id-8' visibility='default'/>
      </data-member>
      <data-member access='public' layout-offset-in-bits='256'>
        <var-decl name='type' type-id='type-id-96' visibility='default'/>
      </data-member>
    </class-decl>
    <typedef-decl name='pk_fabric_target' type-id='type-id-110' id='type-id-111'/>
    <qualified-type-def type-id='type-id-111' const='yes' id='type-id-112'/>
    <pointer-type-def type-id='type-id-112' size-in-bits='64' id='type-id-113'/>
    <pointer-type-def type-id='type-id-48' size-in-bits='64' id='type-id-114'/>
    <class-decl name='pk_type_object' is-struct='yes' visibility='default' is-declaration-only='yes' id='type-id-115'/>
    <function-decl name='pk_fabric_put' mangled-name='pk_fabric_put' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_put@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-51' name='from'/>
      <parameter type-id='type-id-8' name='count'/>
      <parameter type-id='type-id-96' name='type'/>
      <parameter type-id='type-id-113' name='to'/>
      <parameter type-id='type-id-91' name='method'/>
      <parameter type-id='type-id-47' name='request'/>
      <return type-id='type-id-11'/>
    </function-decl>
    <function-decl name='pk_fabric_put_notify' mangled-name='pk_fabric_put_notify' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_put_notify@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-51' name='from'/>
      <parameter type-id='type-id-8' name='count'/>
      <parameter type-id='type-id-96' name='type'/>
      <parameter type-id='type-id-113' name='to'/>
      <parameter type-id='type-id-3' name='notice'/>
      <parameter type-id='type-id-48' name='value'/>
      <parameter type-id='type-id-91' name='method'/>
      <parameter type-id='type-id-47' name='request'/>
      <return type-id='type-id-11'/>
    </function-decl>
    <function-decl name='pk_fabric_get' mangled-name='pk_fabric_get' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_get@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-113' name='from'/>
      <parameter type-id='type-id-51' name='to'/>
      <parameter type-id='type-id-8' name='count'/>
      <parameter type-id='type-id-96' name='type'/>
      <parameter type-id='type-id-91' name='method'/>
      <parameter type-id='type-id-47' name='request'/>
      <return type-id='type-id-11'/>
    </function-decl>
    <function-decl name='pk_fabric_await' mangled-name='pk_fabric_await' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_await@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-81' name='fabric'/>
      <parameter type-id='type-id-3' name='notice'/>
      <parameter type-id='type-id-114' name='value'/>
      <return type-id='type-id-11'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='segment.c' language='LANG_C11'>
    <pointer-type-def type-id='type-id-49' size-in-bits='64' id='type-id-116'/>
    <function-decl name='pk_fabric_allocate' mangled-name='pk_fabric_allocate' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_allocate@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-81' name='fabric'/>
      <parameter type-id='type-id-8' name='bytes'/>
      <parameter type-id='type-id-116' name='out'/>
      <return type-id='type-id-11'/>
    </function-decl>
    <function-decl name='pk_fabric_expose' mangled-name='pk_fabric_expose' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_expose@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-81' name='fabric'/>
      <parameter type-id='type-id-51' name='memory'/>
      <parameter type-id='type-id-8' name='bytes'/>
      <parameter type-id='type-id-116' name='out'/>
      <return type-id='type-id-11'/>
    </function-decl>
    <function-decl name='pk_fabric_release' mangled-name='pk_fabric_release' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_release@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-49' name='segment'/>
      <return type-id='type-id-11'/>
    </function-decl>
    <function-decl name='pk_fabric_segment_memory' mangled-name='pk_fabric_segment_memory' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_segment_memory@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-14' name='segment'/>
      <return type-id='type-id-51'/>
    </function-decl>
    <function-decl name='pk_fabric_segment_bytes' mangled-name='pk_fabric_segment_bytes' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_segment_bytes@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-14' name='segment'/>
      <parameter type-id='type-id-3' name='rank'/>
      <return type-id='type-id-8'/>
    </function-decl>
  </abi-instr>
  <abi-instr address-size='64' path='send.c' language='LANG_C11'>
    <function-decl name='pk_fabric_send' mangled-name='pk_fabric_send' visibility='default' binding='global' size-in-bits='64' elf-symbol-id='pk_fabric_send@@LIBPACK_FABRIC_0.1'>
      <parameter type-id='type-id-81' name='fabric'/>
      <parameter type-id='type-id-51' name='from'/>
      <parameter type-id='type-id-8' name='count'/>
      <parameter type-id='type-id-96' name='type'/>
      <parameter type-id='type-id-3' name='destination'/>
      <parameter type-id='type-id-8' name='tag'/>
      <parameter type-id='type-id-91' name='method'/>
      <parameter type-id='type-id-47' name='request'/>
      <return type-id='type-id-11'/>
    </function-decl>
  </abi-instr>
</abi-corpus>
