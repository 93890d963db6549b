# To add a target: write NAME.c, put some inputs in corpus/NAME and any words in NAME.dict, and list it below.
# scripts/fuzz.sh builds them for libFuzzer; in any other build they replay the files that they are given.
is_fuzzing = '-fsanitize=fuzzer-no-link' in get_option('c_args')
support = static_library(
  'fuzz',
  ['fuzz.c', 'kernel.c', 'trace.c'] + (is_fuzzing ? [] : ['replay.c']),
  dependencies: tracedeck_library,
  build_by_default: false,
)

fuzz_targets = []
foreach name : ['ctf2', 'decoder', 'expression', 'filter', 'marker', 'source', 'store', 'tsdl', 'xmi']
  fuzz_targets += executable(
    name,
    name + '.c',
    link_with: support,
    link_args: is_fuzzing ? ['-fsanitize=fuzzer'] : [],
    dependencies: tracedeck_library,
    build_by_default: false,
  )
endforeach
