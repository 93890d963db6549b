programs = []
foreach name : unit_tests
  programs += executable(name, name + '.c', dependencies: tracedeck_library, build_by_default: false)
  test(name, programs[-1], protocol: 'tap', timeout: 300)
endforeach
alias_target('unit-tests', programs, fuzz_targets)
