project(
  'tracedeck',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.62',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

add_project_arguments('-D_GNU_SOURCE', '-Wshadow', '-Wmissing-prototypes', '-Wformat=2', language: 'c')

libraries = []
foreach name : [
  'glib-2.0',
  'gio-unix-2.0',
  'jansson',
  'babeltrace2',
  'libmicrohttpd',
  'libxml-2.0',
  'libxslt',
  'libexslt',
  'libbpf',
  'libdw',
  'libarchive',
]
  libraries += dependency(name, include_type: 'system')
endforeach
libraries += [dependency('threads'), meson.get_compiler('c').find_library('m')]

fs = import('fs')
prism_folder = get_option('prism')
if not fs.is_file(prism_folder / 'components/prism-core.min.js')
  error('Prism is not in ' + prism_folder + ': install node-prismjs, or name its folder with -Dprism=DIR')
endif

config = configuration_data()
config.set_quoted('TD_VERSION', meson.project_version())
config.set_quoted('TD_CHECKOUT', meson.project_source_root())
config.set_quoted('TD_PRISM_FOLDER', prism_folder)
configure_file(output: 'config.h', configuration: config)

includes = include_directories('.', 'server', 'kernel')

# Each folder adds its sources, and the names of its tests in tests/unit.
library_sources = []
unit_tests = []
foreach folder : ['base', 'store', 'ingest', 'query', 'analysis', 'source', 'view', 'http']
  subdir('server' / folder)
endforeach
foreach folder : ['spec', 'session', 'markers', 'vm']
  subdir('kernel/recorder' / folder)
endforeach

tracedeck_library = declare_dependency(
  link_with: static_library('tracedeck', library_sources, include_directories: includes, dependencies: libraries),
  include_directories: includes,
  dependencies: libraries,
)

subdir('server/cli')
executable('tracedeck', cli_sources, dependencies: tracedeck_library)

subdir('tests/unit')
