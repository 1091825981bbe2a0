h = Hash.new { |hash, key| hash[key] = [] }; h[:a] << 1; [h, h.fetch(:b, 0), h.dig(:c), h.select { true }[:z], h.merge({})[:z]]
# => [{:a=>[1], :c=>[]}, 0, [], nil, []]
h = Hash.new(5); [h[:a], h.values_at(1), h.default, h.default_proc, h.shift, h]
# => [5, [5], 5, nil, 5, {}]
key = +'a'; h = {}; h[key] = 1; key << 'b'; [h, h.keys[0].frozen?]
# => [{"a"=>1}, true]
{ 'a' => 1 }.fetch('b')
# !> KeyError: key not found: "b"
h = { a: 1 }; h.each { h[:b] = 2 }
# !> RuntimeError: can't add a new key into hash during iteration
h = { a: 1, b: 2, c: 3 }; seen = []; h.each { |k, v| seen << v; h.delete(:b); h[:c] = 4 }; h[:d] = 5; [seen, h]
# => [[1, 4], {:a=>1, :c=>4, :d=>5}]
h = { a: 1 }; (h.each { raise 'x' } rescue nil); h[:b] = 2; h
# => {:a=>1, :b=>2}
[{ a: 1, b: 2 }.merge({ a: 5 }, { c: 1 }) { |_, old, new| old + new }, { a: 1, b: nil }.compact, { a: 1, b: 1 }.invert]
# => [{:a=>6, :b=>2, :c=>1}, {:a=>1}, {1=>:b}]
h = { a: 1, b: 2 }; [h.transform_keys(&:to_s), h.transform_keys(a: :z), h.transform_values(&:succ), h.to_h { |k, v| [v, k] }]
# => [{"a"=>1, "b"=>2}, {:z=>1, :b=>2}, {:a=>2, :b=>3}, {1=>:a, 2=>:b}]
h = { a: 1, b: 2 }; [h.slice(:b, :z), h.except(:a), h.key(2), h.rassoc(1), h.flatten, %i[a z].map(&h), h.min_by { |_, v| -v }]
# => [{:b=>2}, {:b=>2}, :b, [:a, 1], [:a, 1, :b, 2], [1, nil], [:b, 2]]
[Hash[1, 2], Hash[[[1, 2], [3]]], Hash[{ 1 => 2 }], { a: 1 } <= { a: 1 }, { a: 1 } < { a: 1 }, { a: 1, b: 2 } == { b: 2, a: 1.0 }]
# => [{1=>2}, {1=>2, 3=>nil}, {1=>2}, true, false, true]
Hash[1]
# !> ArgumentError: odd number of arguments for Hash
[[1, 2], 3].to_h
# !> TypeError: wrong element type Integer at 1 (expected array)
h = { a: 1 }; [h.map { |x| x }, h.select { |x| x == :a }, h.map(&->(k, v) { v }), h.each_with_index.map { |(k, v), i| [k, v, i] }]
# => [[[:a, 1]], {:a=>1}, [1], [[:a, 1, 0]]]
h = {}; h[:self] = h; h
# => {:self=>{...}}
{ a: 1 }.freeze.delete(:b)
# !> FrozenError: can't modify frozen Hash: {:a=>1}
h = { b: 1, a: 2 }; def h.each = keys.sort.each { |k| yield k, self[k] }; h.map { |k, _| k }
# => [:a, :b]
