project(
  'tracedeck',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.62',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

add_project_arguments('-D_GNU_SOURCE', '-Wshadow', '-Wmissing-prototypes', '-Wformat=2', language: 'c')
# The GLib of Debian 12: what later ones deprecate has no replacement there.
add_project_arguments('-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74', language: 'c')
if get_option('b_sanitize') != 'none'
  add_project_arguments('-DTD_SANITIZED', language: 'c')
endif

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
  'zlib',
  'libqrencode',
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
foreach folder : ['base', 'store', 'ingest', 'query', 'analysis', 'source', 'view', 'tour', 'export', 'http']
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
if get_option('b_sanitize') == 'thread'
  cli_sources += files('tests/support/glib_under_tsan.c')
endif
tracedeck = executable('tracedeck', cli_sources, dependencies: tracedeck_library, install: true)

# The program finds these from where it lies, in the checkout's layout.
data_folder = get_option('bindir') / '../share/tracedeck'
foreach folder : ['samples', 'static', 'views']
  install_subdir(folder, install_dir: data_folder)
endforeach
install_subdir('kernel', install_dir: data_folder, exclude_directories: ['recorder'])
install_subdir('kernel/include/tracedeck', install_dir: get_option('includedir'))

docs_folder = get_option('datadir') / 'doc/tracedeck'
install_subdir('docs', install_dir: docs_folder)
install_data('README.md', 'LICENSE', install_dir: docs_folder)
install_data('scripts/completion.bash', rename: 'tracedeck', install_dir: get_option('datadir') / 'bash-completion/completions')
custom_target(
  output: 'tracedeck.1',
  command: [find_program('scripts/manual.sh'), tracedeck, get_option('prefix') / docs_folder / 'docs'],
  capture: true,
  install: true,
  install_dir: get_option('mandir') / 'man1',
)

subdir('tests/fuzz')
subdir('tests/unit')
