a = [1, 2, 3, 4]; [a.inject(:+), a.inject(2) { |m, n| m * n }, a.reduce(1, :-), [].inject(:+), a.sum { |n| n * 0.1 }, [0.1] .*(10).sum]
# => [10, 48, -9, nil, 1.0, 1.0]
a = %w[a bb cc d]; [a.group_by(&:size), a.partition { |s| s < 'c' }, a.map(&:size).tally, a.minmax_by(&:size), a.max(2), a.min]
# => [{1=>["a", "d"], 2=>["bb", "cc"]}, [["a", "bb"], ["cc", "d"]], {1=>2, 2=>2}, ["a", "bb"], ["d", "cc"], "a"]
a = [1, 2, 4, 5, 7]; [a.each_slice(2).to_a, a.each_cons(4).to_a, a.chunk(&:odd?).to_a, a.slice_when { |x, y| y > x + 1 }.to_a]
# => [[[1, 2], [4, 5], [7]], [[1, 2, 4, 5], [2, 4, 5, 7]], [[true, [1]], [false, [2, 4]], [true, [5, 7]]], [[1, 2], [4, 5], [7]]]
a = [1, 2, 4, 5, 7]; [a.slice_before(&:even?).to_a, a.slice_after(4).to_a, a.chunk_while { |x, y| y == x + 1 }.to_a]
# => [[[1], [2], [4, 5, 7]], [[1, 2, 4], [5, 7]], [[1, 2], [4, 5], [7]]]
a = [1, nil, 'x']; [a.all?, a.any?(String), a.none?(Float), a.one?(nil), a.count(nil), a.grep_v(nil), a.filter_map { |x| x }]
# => [false, true, true, true, 1, [1, "x"], [1, "x"]]
[%w[a1 b].grep(/(\d)/) { $1 }, [1, 2].zip(5.., [7]), [1, 2].cycle.first(5), [[1, [2]], 3].flat_map { |x| x }]
# => [["1"], [[1, 5, 7], [2, 6, nil]], [1, 2, 1, 2, 1], [1, [2], 3]]
class Pairs; include Enumerable; def each; yield 1, 2; yield 3, 4; end; end; p = Pairs.new; [p.map { |a| a }, p.select { |a| a }, p.first]
# => [[1, 3], [[1, 2], [3, 4]], [1, 2]]
class Once; include Enumerable; def each; yield 1; ensure; $closed = true; end; end; [Once.new.first, $closed]
# => [1, true]
[[1, 2].each_slice(0)]
# !> ArgumentError: invalid slice size
[1, 'a'].max
# !> ArgumentError: comparison of String with 1 failed
r = Random.new(1); (1..6).map { |n| a = Array.new(n * 7) { |i| [r.rand(4), i] }; (a.min_by(n, &:first) + a.max_by(n, &:first)).map(&:last) }
# => [[3, 1], [3, 2, 1, 6], [2, 10, 6, 15, 3, 11], [7, 8, 10, 11, 14, 1, 13, 2], [5, 12, 28, 20, 11, 16, 10, 14, 1, 7], [23, 0, 15, 14, 22, 10, 17, 8, 9, 16, 21, 6]]
