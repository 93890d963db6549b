# A project of its own, since libFuzzer needs clang and every file built with the sanitizers.
# To add a target: write NAME.c, put some inputs in corpus/NAME, and list it below with what it links to.
project('tracedeck-fuzz', 'c', default_options: ['c_std=gnu11', 'optimization=1', 'debug=true'])

sanitizers = ['-fsanitize=address,undefined,fuzzer-no-link', '-fno-sanitize-recover=all']
add_project_arguments('-D_GNU_SOURCE', '-gline-tables-only', sanitizers, language: 'c')
includes = include_directories('../../server')
libraries = [dependency('glib-2.0'), dependency('jansson'), dependency('libxml-2.0')]

ctf_sources = []
foreach name : [
  'base/error',
  'base/text',
  'ingest/batch',
  'ingest/class_json',
  'ingest/ctf/compiler',
  'ingest/ctf/ctf2',
  'ingest/ctf/ctf2_fields',
  'ingest/ctf/decoder',
  'ingest/ctf/describe',
  'ingest/ctf/description',
  'ingest/ctf/event',
  'ingest/ctf/metadata',
  'ingest/ctf/packet',
  'ingest/ctf/plain',
  'ingest/ctf/plan',
  'ingest/ctf/streams',
  'ingest/ctf/tsdl',
  'ingest/ctf/tsdl_conventions',
  'ingest/ctf/tsdl_tokens',
  'ingest/ctf/tsdl_types',
  'ingest/ctf/walk',
  'ingest/ctf/walk_events',
  'ingest/ctf/window',
]
  ctf_sources += '../../server' / name + '.c'
endforeach
ctf = static_library('ctf', ctf_sources, include_directories: includes, dependencies: libraries)

foreach name, library : {'tsdl': ctf, 'ctf2': ctf, 'decoder': ctf}
  executable(
    name,
    name + '.c',
    link_with: library,
    link_args: [sanitizers, '-fsanitize=fuzzer', '-lm'],
    include_directories: includes,
    dependencies: libraries,
  )
endforeach
