[%w[a b].map.with_index(1) { |s, i| s * i }, %w[a b].each_with_index.to_a, [1, 2].select.with_index { |_, i| i > 0 }]
# => [["a", "bb"], [["a", 0], ["b", 1]], [2]]
e = [1, 2].each; [e.next, e.peek, e.next, (e.next rescue [$!.message, $!.result]), e.rewind.next]
# => [1, 2, 2, ["iteration reached an end", [1, 2]], 1]
log = []; e = Enumerator.new { |y| 2.times { |i| log << "made #{i}"; y << i } }; loop { log << e.next }; log
# => ["made 0", 0, "made 1", 1]
e = Enumerator.new { |y| y << 1; raise 'broken' }; e.next; e.next
# !> RuntimeError: broken
e = Enumerator.new { |y| y << e.next }; e.next rescue $!.class
# => FiberError
[[1, 2].each, [1].each_slice(2), [1, 2, 3].each_slice(2).size, [1].map.size, 3.times.size, loop.size, [1].each + [2]]
# => [#<Enumerator: [1, 2]:each>, #<Enumerator: [1]:each_slice(2)>, 2, 1, 3, Infinity, #<Enumerator::Chain: [#<Enumerator: [1]:each>, [2]]>]
[Enumerator.produce(1) { |n| n * 2 }.take(5), ([1].each + [2]).to_a, [1].each_with_object([]).to_a, 'ab'.enum_for(:each_char).to_a]
# => [[1, 2, 4, 8, 16], [1, 2], [[1, []]], ["a", "b"]]
(1..).lazy.map { |n| n * n }.select(&:odd?).reject { |n| n == 9 }.drop(1).take_while { |n| n < 200 }.first(3)
# => [25, 49, 81]
l = (1..4).lazy; [l.map {}, l.take(2).to_a, l.flat_map { |n| [n, n] }.uniq.zip(4..5).force, l.with_index.to_a, l.grep(2..3).to_a]
# => [#<Enumerator::Lazy: #<Enumerator::Lazy: 1..4>:map>, [1, 2], [[1, 4], [2, 5], [3, nil], [4, nil]], [[1, 0], [2, 1], [3, 2], [4, 3]], [2, 3]]
seen = []; (1..9).lazy.map { |n| seen << n; n }.each_slice(2).first(1); seen
# => [1, 2]
