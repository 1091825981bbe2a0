[YAML.load(':a: [yes, 010]'), YAML.load(''), YAML.unsafe_load(''), YAML.safe_load('', fallback: {}), YAML == Psych]
# => [{:a=>[true, 8]}, nil, false, {}, true]
YAML.safe_load(':a')
# !> Psych::DisallowedClass: Tried to load unspecified class: Symbol
YAML.safe_load('[:a, :b]', permitted_classes: [Symbol], permitted_symbols: [:a])
# !> Psych::SyntaxError: (<unknown>): did not find expected node content while parsing a flow node at line 1 column 2
YAML.load('- &a [1]' + "\n- *a")
# !> Psych::BadAlias: Unknown alias: a
v = YAML.load('- &a [1]' + "\n- *a", aliases: true); v[0].equal?(v[1])
# => true
YAML.load('a: {b: 1}', symbolize_names: true)
# => {:a=>{:b=>1}}
YAML.load('[a]', freeze: true)[0].frozen?
# => true
YAML.load('2024-01-31')
# !> Psych::DisallowedClass: Tried to load unspecified class: Date
YAML.load('[2024-01-31, 2024-01-31 01:02:03 +01:30, 2024-01-31T01:02:03.5Z]', permitted_classes: [Date, Time]).map(&:to_s)
# => ["2024-01-31", "2024-01-31 01:02:03 +0130", "2024-01-31 01:02:03 UTC"]
YAML.unsafe_load('[!ruby/regexp /a/mi, !ruby/range 1...3, !ruby/class String, !ruby/symbol a]')
# => [/a/mi, 1...3, String, :a]
class Box; attr_reader :size; end; YAML.unsafe_load('!ruby/object:Box {size: 2}').size
# => 2
YAML.unsafe_load('!ruby/object:Absent {}')
# !> ArgumentError: undefined class/module Absent
YAML.unsafe_load([Set[1], 1..2].to_yaml)
# => [#<Set: {1}>, 1..2]
YAML.load("a: 1\n b: 2", filename: 'f.yaml')
# !> Psych::SyntaxError: (f.yaml): mapping values are not allowed in this context at line 2 column 3
begin; YAML.load("a:\n  - [1"); rescue Psych::SyntaxError => e; [e.message, e.line, e.column, e.problem, e.context, e.file]; end
# => ["(<unknown>): did not find expected ',' or ']' while parsing a flow sequence at line 2 column 5", 2, 5, "did not find expected ',' or ']'", "while parsing a flow sequence", nil]
YAML.load(nil)
# !> TypeError: no implicit conversion of nil into String
YAML.safe_load('a', [])
# !> ArgumentError: wrong number of arguments (given 2, expected 1)
YAML.load(StringIO.new('a: 1'))
# => {"a"=>1}
YAML.load_stream("a: 1\n---\n---\n- b\n...\n---\n2\n")
# => [{"a"=>1}, nil, ["b"], 2]
seen = []; begin; YAML.load_stream("1\n---\n[") { |v| seen << v }; rescue Psych::SyntaxError => e; seen << e.line; end
# => [1, 4]
