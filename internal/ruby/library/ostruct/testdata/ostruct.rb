o = OpenStruct.new('a' => 1, display: { b: 2 }); o.c = 3; o[:d] = 4; [o, o.display, o.z, o.dig(:display, :b), o.respond_to?(:c), o.respond_to?(:z)]
# => [#<OpenStruct a=1, display={:b=>2}, c=3, d=4>, {:b=>2}, nil, 2, true, false]
o = OpenStruct.new(a: 1); copy = o.dup; copy.a = 2; [o.a, copy.delete_field(:a), copy, o == OpenStruct.new(a: 1), o.each_pair.to_a]
# => [1, 2, #<OpenStruct>, true, [[:a, 1]]]
o = OpenStruct.new; o.me = o; o
# => #<OpenStruct me=#<OpenStruct ...>>
