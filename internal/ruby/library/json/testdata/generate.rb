{ 'a' => [1, 2.0, nil, true, 1e20], b: :c, 1 => 1..2, nil => 2**70 }.to_json
# => "{\"a\":[1,2.0,null,true,1.0e+20],\"b\":\"c\",\"1\":\"1..2\",\"\":1180591620717411303424}"
["\"\\/\b\f\n\r\t\0\x1f\x7f", 'é😀'].to_json.bytes.pack('U*').dump
# => "\"[\\\"\\\\\\\"\\\\\\\\/\\\\b\\\\f\\\\n\\\\r\\\\t\\\\u0000\\\\u001f\\x7F\\\",\\\"\\u00C3\\u00A9\\u00F0\\u009F\\u0098\\u0080\\\"]\""
JSON.generate('é😀/', ascii_only: true, escape_slash: true)
# => "\"\\u00e9\\ud83d\\ude00\\/\""
JSON.pretty_generate({ a: {}, b: [], c: [[1], { d: nil }] })
# => "{\n  \"a\": {\n  },\n  \"b\": [\n\n  ],\n  \"c\": [\n    [\n      1\n    ],\n    {\n      \"d\": null\n    }\n  ]\n}"
JSON.pretty_generate([{ a: 1 }], indent: "\t", space_before: ' ', depth: 1)
# => "[\n\t\t{\n\t\t\t\"a\" : 1\n\t\t}\n\t]"
JSON.generate({ a: [1] }, indent: '>', space: '_')
# => "{>\"a\":_[>>1]}"
JSON.pretty_generate([1], indent: nil)
# => "[\n  1\n]"
JSON.generate([1], indent: 1)
# !> TypeError: wrong argument type Integer (expected String)
JSON.generate([1], 2)
# !> TypeError: can't convert Integer into Hash
[0.0 / 0].to_json
# !> JSON::GeneratorError: 1003: NaN not allowed in JSON
JSON.generate(-1.0 / 0)
# !> JSON::GeneratorError: 1000: -Infinity not allowed in JSON
JSON.dump([0.0 / 0])
# => "[NaN]"
JSON.dump([[1]], 1)
# !> ArgumentError: exceed depth limit
JSON.dump({ a: 1 }, StringIO.new).string
# => "{\"a\":1}"
"\xff".to_json
# !> JSON::GeneratorError: partial character in source, but hit end
"\xc3 and more".to_json
# !> JSON::GeneratorError: source sequence is illegal/malformed utf-8
a = []; a << a; a.to_json
# !> JSON::NestingError: nesting of 100 is too deep
class Point; def to_json(*a) = { x: [1] }.to_json(*a); end; JSON.pretty_generate([Point.new])
# => "[\n  {\n    \"x\": [\n      1\n    ]\n  }\n]"
class List < Array; def to_json(*) = '"list"'; end; class Map < Hash; end; [List.new, Map.new, Set[1]].to_json
# => "[\"list\",{},\"#<Set: {1}>\"]"
JSON::PRETTY_STATE_PROTOTYPE.to_h
# => {:indent=>"  ", :space=>" ", :space_before=>"", :object_nl=>"\n", :array_nl=>"\n", :allow_nan=>false, :ascii_only=>false, :max_nesting=>100, :escape_slash=>false, :depth=>0, :buffer_initial_length=>1024}
state = JSON::State.new(space: ' '); state.indent = '-'; [state.generate({ a: 1 }), state[:space], state.allow_nan?]
# => ["{-\"a\": 1}", " ", false]
