io = StringIO.new; io << "a" << 1; io.puts "b", ["c", [nil]], "d\n"; io.puts; io.print 1, 2; io.printf("%03d", 7); io.putc 65; io.string
# => "a1b\nc\n\nd\n\n12007A"
io = StringIO.new; io.puts []; [io.write("é", :a), io.string, io.pos, io.size]
# => [3, "éa", 3, 3]
io = StringIO.new("one\ntwo\r\n\n\nthree"); [io.gets, io.gets(chomp: true), io.lineno, io.gets(nil), io.gets, io.eof?]
# => ["one\n", "two", 2, "\n\nthree", nil, true]
[StringIO.new("a\n\n\nb").readlines(""), StringIO.new("a,b").readlines(","), StringIO.new("aéb\n").readlines(2)]
# => [["a\n\n", "b"], ["a,", "b"], ["aé", "b\n"]]
StringIO.new("a\nb\n").each_line.map(&:upcase) + StringIO.new("c\nd").to_a
# => ["A\n", "B\n", "c\n", "d"]
io = StringIO.new("héllo"); [io.read(2), io.read(0), io.read, io.read, io.read(1), io.rewind, io.getc, io.getc, io.getbyte]
# => ["h\xC3", "", "\xA9llo", "", nil, 0, "h", "é", 108]
StringIO.new("").readline
# !> EOFError: end of file reached
io = StringIO.new(+"abcdef"); io.seek(2); io.write("X"); io.seek(2, StringIO::SEEK_END); io.write("Y"); io.string
# => "abXdef\u0000\u0000Y"
io = StringIO.new(+"abc", "a"); io << "d"; [io.string, StringIO.new(+"abc", "w").string, (io.read rescue $!.message)]
# => ["abcd", "", "not opened for reading"]
StringIO.new("abc".freeze).write("x")
# !> IOError: not opened for writing
StringIO.new("abc".freeze, "w")
# !> Errno::EACCES: Permission denied
io = StringIO.new(+"abc"); io.getc; io.ungetc("XY"); [io.read, io.truncate(2), io.string]
# => ["XYbc", 2, "XY"]
io = StringIO.open(+"a") { |inner| inner }; [io.closed?, (io.read rescue $!.message)]
# => [true, "not opened for reading"]
[StringIO.new("aé").each_char.to_a, StringIO.new("aé").each_byte.to_a]
# => [["a", "é"], [97, 195, 169]]
$stdout = io = StringIO.new; puts "a"; printf("%d", 1); $stdout = STDOUT; io.string
# => "a\n1"
StringIO.new.pos = -1
# !> Errno::EINVAL: Invalid argument
StringIO.new("aé").each_codepoint.to_a
# => [97, 233]
