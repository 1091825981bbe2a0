JSON.parse('{"b": [1, 2.50, 1e2, null], "a": "\u00e9\n", "b": 10000000000000000000000}')
# => {"b"=>10000000000000000000000, "a"=>"é\n"}
JSON.parse('{"a": {"b": [{"c": 1}]}}', symbolize_names: true)
# => {:a=>{:b=>[{:c=>1}]}}
JSON.parse('[1]', nil) + JSON['[2]'] + JSON('[3]')
# => [1, 2, 3]
JSON.parse('{"a": ["x"]}', freeze: true)['a'][0].frozen?
# => true
JSON.parse('{"a": {"b": 1}}', object_class: OpenStruct).a.b
# => 1
JSON.parse('[1, 1]', array_class: Set)
# => #<Set: {1}>
JSON.parse('')
# !> JSON::ParserError: 859: unexpected token at ''
JSON.parse(nil)
# !> TypeError: no implicit conversion of nil into String
JSON.parse('{"a": {"b": 1,}}')
# !> JSON::ParserError: 859: unexpected token at '{"a": {"b": 1,}}'
JSON.parse('[1, {"a": x}]')
# !> JSON::ParserError: 451: unexpected token at '{"a": x}]'
JSON.parse('{"a": [1 2]}')
# !> JSON::ParserError: 451: unexpected token at '2]}'
JSON.parse('[1,]')
# !> JSON::ParserError: 451: unexpected token at ']'
JSON.parse('{} x')
# !> JSON::ParserError: 859: unexpected token at 'x'
JSON.parse('[NaN]')
# !> JSON::ParserError: 225: unexpected token at 'NaN]'
[JSON.parse('[NaN]', allow_nan: true), JSON.parse!('-Infinity'), JSON.load('Infinity')]
# => [[NaN], -Infinity, Infinity]
JSON.parse('[[1]]', max_nesting: 1)
# !> JSON::NestingError: nesting of 2 is too deep
JSON.parse('[' * 101 + ']' * 101)
# !> JSON::NestingError: nesting of 101 is too deep
JSON.parse('[' * 101 + ']' * 101, max_nesting: false).flatten
# => []
[JSON.load(nil), JSON.load(''), JSON.load(StringIO.new('[1]'))]
# => [nil, nil, [1]]
seen = []; JSON.load('{"a": [1]}', proc { |v| seen << v }); seen
# => ["a", 1, [1], {"a"=>[1]}]
JSON.load('{"a": 1}', nil, symbolize_names: true)
# !> ArgumentError: options :symbolize_names and :create_additions cannot be  used in conjunction
class Box; def self.json_create(h) = h['v']; end; [JSON.load('{"json_class": "Box", "v": 1}'), JSON.parse('{"json_class": "Box"}')]
# => [1, {"json_class"=>"Box"}]
JSON::NestingError.ancestors.first(4)
# => [JSON::NestingError, JSON::ParserError, JSON::JSONError, StandardError]
