a = [1, 2, 3, 4]; [a[1], a[-1], a[9], a[1, 2], a[4, 1], a[5, 1], a[1..], a[..-2], a[1...-1], a[-9..1], a[(0..).step(2)]]
# => [2, 4, nil, [2, 3], [], nil, [2, 3, 4], [1, 2, 3], [2, 3], nil, [1, 3]]
a = [1, 2, 3]; a[5] = 6; a[0, 2] = :x; a[-1..] = [7, 8]; a[9, 0] = [9]; a
# => [:x, 3, nil, nil, 7, 8, nil, nil, nil, 9]
a = [1]; a[-3] = 1
# !> IndexError: index -3 too small for array; minimum: -1
[1, 2].fetch(5)
# !> IndexError: index 5 outside of array bounds: -2...2
[[1, 2].fetch(-1), [1].fetch(3, :none), [1].fetch(3) { |i| i * 2 }, [[1, [2]]].dig(0, 1, 0), [1, 2].values_at(0, 3, 1..2)]
# => [2, :none, 6, 2, [1, nil, 2, nil]]
[1].dig(0, 0)
# !> TypeError: Integer does not have #dig method
a = [1, 2, 3, 4, 5, 6]; [a.pop, a.shift, a.pop(2), a.shift(5), a.pop, a.push(1, 2).unshift(0).insert(-2, 9).insert(6, 1)]
# => [6, 1, [4, 5], [2, 3], nil, [0, 1, 9, 2, nil, nil, 1]]
a = [1, 2, 1, nil]; [a.delete(1), a.delete(7) { :no }, a.compact!, a.compact!, a.uniq!, a.flatten!, a.reject! { false }]
# => [1, :no, [2], nil, nil, nil, nil]
a = [1, 2, 3, 4]; [a.slice!(1, 2), a.delete_at(-1), a.delete_at(4), a]
# => [[2, 3], 4, nil, [1]]
a = [1, 2, 3, 4]; a.delete_if { |n| break if n == 3; n.odd? }; a
# => [2, 3, 4]
a = [1, 2, 3]; seen = []; a.each { |n| seen << n; a.delete(n) }; [seen, a]
# => [[1, 3], [2]]
[Array.new(2, 'a'), Array.new(3) { |i| i * i }, Array.new([1]), [1, 2, 3].fill(0, 1), [1].fill(2..3) { |i| i }]
# => [["a", "a"], [0, 1, 4], [1], [1, 0, 0], [1, nil, 2, 3]]
[[1, [2, [3, nil]]].flatten, [1, [2, [3]]].flatten(1), [1, [2, [nil, :a]], []].join('-'), [1, 2] * ',', [1] * 2]
# => [[1, 2, 3, nil], [1, 2, [3]], "1-2--a-", "1,2", [1, 1]]
[[1, 1, 2, 3] - [2], [1, 1, 2] & [2, 1], [1, 1] | [2, 1.0], [1].intersect?([1]), [[1, 2], [3, 4]].transpose]
# => [[1, 1, 3], [1, 2], [1, 2, 1.0], true, [[1, 3], [2, 4]]]
[1] + 'a'
# !> TypeError: no implicit conversion of String into Array
[[1, 2].product([3, 4]), [1, 2, 3].combination(2).to_a, [1, 2].permutation.to_a, [1, 2].repeated_combination(2).to_a]
# => [[[1, 3], [1, 4], [2, 3], [2, 4]], [[1, 2], [1, 3], [2, 3]], [[1, 2], [2, 1]], [[1, 1], [1, 2], [2, 2]]]
[[1, 2] <=> [1, 3], [1] <=> ['a'], [1, 2] == [1, 2.0], [1].eql?([1.0]), [1, 2, 3].rotate(-1), [1, 4, 7].bsearch { |n| n > 2 }]
# => [-1, nil, true, false, [3, 1, 2], 4]
a = [1]; a << a; b = [1]; b << b; [a, a == b, a <=> b]
# => [[1, [...]], true, 0]
a = [1]; a << a; a.join
# !> ArgumentError: recursive array join
a = [1]; a << a; a.flatten
# !> ArgumentError: tried to flatten recursive array
[1].freeze << 2
# !> FrozenError: can't modify frozen Array: [1]
[3, 'a', 1].sort
# !> ArgumentError: comparison of String with 1 failed
[[5, 3, 1, 4, 2, 9, 7].sort { |a, b| a.odd? ? -1 : 1 }, %w[bb a cc d].sort_by(&:size)]
# => [[5, 3, 1, 9, 7, 2, 4], ["a", "d", "bb", "cc"]]
[(1..12).to_a.shuffle(random: Random.new(4)), [1, 3, 10, 11].map { |n| (1..30).to_a.sample(n, random: Random.new(7)) }]
# => [[4, 5, 7, 10, 9, 3, 12, 1, 2, 6, 8, 11], [[16], [16, 5, 28], [16, 5, 28, 25, 4, 23, 30, 10, 19, 12], [16, 6, 28, 26, 8, 25, 30, 15, 23, 18, 2]]]
srand(3); [[1, 2, 3, 4].shuffle, [1, 2, 3, 4].sample, [1].sample, rand(1000)]
# => [[4, 2, 1, 3], 4, 1, 952]
class Stack < Array; def each = map { |n| yield n * 2 }; end; s = Stack[1, 2]; [s.class, s.to_a.class, s.each_with_index.to_a]
# => [Stack, Array, [[2, 0], [4, 1]]]
a = [1].freeze; [a.delete(2), (a.delete(1) rescue $!.class), a]
# => [nil, FrozenError, [1]]
