s = Set[1, 2]; [s.add?(1), s.add?(3).size, s.delete?(9), s | [4], s & [3, 1], s - [1], s ^ [3, 4], s.map { |n| n * 2 }]
# => [nil, 3, nil, #<Set: {1, 2, 3, 4}>, #<Set: {3, 1}>, #<Set: {2, 3}>, #<Set: {4, 1, 2}>, [2, 4, 6]]
[Set[1] < Set[1, 2], Set[1] >= Set[1], Set[1] <=> Set[2], Set[1, 2] == Set[2, 1], { Set[1] => 1 }[Set[1]], Set[1].disjoint?([2])]
# => [true, true, nil, true, 1, true]
[Set[1, Set[2, Set[3]]].flatten, Set[1, 2, 3].classify(&:odd?), [1, 1].to_set, Set.new([1]) { |n| -n }, Set[1, 2].join('-')]
# => [#<Set: {1, 2, 3}>, {true=>#<Set: {1, 3}>, false=>#<Set: {2}>}, #<Set: {1}>, #<Set: {-1}>, "1-2"]
s = Set[1]; t = s.dup << 2; [s, t]
# => [#<Set: {1}>, #<Set: {1, 2}>]
Set[1].subset?([1])
# !> ArgumentError: value must be a set
Set.new(1)
# !> ArgumentError: value must be enumerable
