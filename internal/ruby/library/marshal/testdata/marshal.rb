s = 'é'; Marshal.dump([nil, true, 0, 122, 123, -124, -256, 2**30, -2**70, 1.5, 100.0, 1e-5, :a, :a, s, s, 'b'.b, { 1 => 2 }, Hash.new(3)]).unpack1('H*')
# => "04085b1830546900697f69017b69ff8469ff006c2b07000000406c2d0a000000000000000040006608312e356608316532660931652d353a06613b00492207c3a9063a064554400b2206627b06690669077d006908"
v = [nil, false, 300, -129, 2**40, -2**70, 0.1, :é, 'é', { 'a' => [{}] }]; Marshal.load(Marshal.dump(v))
# => [nil, false, 300, -129, 1099511627776, -1180591620717411303424, 0.1, :é, "é", {"a"=>[{}]}]
a = ['x']; a << a[0] << a; b = Marshal.load(Marshal.dump(a.freeze)); [b[0].equal?(b[1]), b[2].equal?(b), b[0].equal?(a[0]), b.frozen?]
# => [true, true, false, false]
Marshal.dump(Hash.new { 1 })
# !> TypeError: can't dump hash with default proc
Marshal.load("\x04\b[\ai")
# !> ArgumentError: marshal data too short
[Marshal.dump(/a/i).unpack1('H*'), Marshal.load(Marshal.dump([/a/mx]))]
# => ["0408492f066101063a064546", [/a/mx]]
